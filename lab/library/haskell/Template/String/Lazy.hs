-- | The functions on a lazy string that depend on its representation. "Lab.Variant.Common" has the rest.
module Lab.Variant.Basic (Packed, module Lab.Variant.Basic) where

import Data.Int
import Data.Word
import qualified Lab.Eager.Basic as Strict
import qualified Lab.Eager.Encoding as Strict
import Lab.Gen
import Lab.Slice
import Lab.Variant.Type
import Prelude hiding (cycle, length, null, repeat, span, splitAt)
import qualified Prelude

listSlices :: Packed -> [Slice]
listSlices (Packed chunks) = chunks

fromSlices :: [Slice] -> Packed
fromSlices slices = Packed (filter ((> 0) . byteCount) slices)

toChunks :: Packed -> [Strict.Packed]
toChunks (Packed chunks) = map Strict.Packed chunks

fromChunks :: [Strict.Packed] -> Packed
fromChunks chunks = fromSlices [slice | Strict.Packed slice <- chunks]

toStrict :: Packed -> Strict.Packed
toStrict (Packed chunks) = Strict.Packed (mconcat chunks)

fromStrict :: Strict.Packed -> Packed
fromStrict chunk = fromChunks [chunk]

foldrChunks :: (Strict.Packed -> a -> a) -> a -> Packed -> a
foldrChunks f end string = foldr f end (toChunks string)

foldlChunks :: (a -> Strict.Packed -> a) -> a -> Packed -> a
foldlChunks f start string = foldl f start (toChunks string)

cycle :: Packed -> Packed
cycle (Packed chunks) = Packed (Prelude.cycle chunks)

repeat :: Element -> Packed
repeat x = cycle (packGen 0 (genFromList (replicate 4096 x)))

{-# INLINE elementsGen #-}
{-# INLINE reversedGen #-}
elementsGen, reversedGen :: Packed -> Gen Element
elementsGen (Packed chunks) = genBind (genFromList chunks) (\chunk -> Strict.elementsGen (Strict.Packed chunk))
reversedGen (Packed chunks) = genBind (genFromList (reverse chunks)) (\chunk -> Strict.reversedGen (Strict.Packed chunk))

-- | A lazy string ignores the expected byte count.
{-# INLINE packGen #-}
packGen :: Int -> Gen Element -> Packed
packGen _ gen = Packed (listChunks (writeElements Strict.encodedWidth Strict.encodeAt gen))

estimateBytes :: Packed -> Int
estimateBytes _ = 0

null :: Packed -> Bool
null (Packed chunks) = Prelude.null chunks

length :: Packed -> Int64
length (Packed chunks) = fromIntegral (sum (map Strict.countElements chunks))

{-# INLINE prepend #-}
prepend :: Strict.Packed -> [Slice] -> Packed
prepend (Strict.Packed chunk) rest = Packed (if byteCount chunk == 0 then rest else chunk : rest)

{-# INLINE uncons #-}
uncons :: Packed -> Maybe (Element, Packed)
uncons (Packed []) = Nothing
uncons (Packed (chunk : rest)) = fmap (fmap (`prepend` rest)) (Strict.uncons (Strict.Packed chunk))

unsnoc :: Packed -> Maybe (Packed, Element)
unsnoc string = case splitAtEnd 1 string of (front, back) -> fmap (\(x, _) -> (front, x)) (uncons back)

splitAt, splitAtEnd :: Int64 -> Packed -> (Packed, Packed)
splitAt n (Packed chunks)
  | n > 0, chunk : rest <- chunks = case Strict.splitAt (fromIntegral n) (Strict.Packed chunk) of
      (front, back)
        | Strict.null back -> prependChunk chunk (splitAt (n - fromIntegral (Strict.length front)) (Packed rest))
        | otherwise -> (prepend front [], prepend back rest)
  | otherwise = (mempty, Packed chunks)
splitAtEnd n string = splitAt (length string - max 0 n) string

{-# INLINE prependChunk #-}
prependChunk :: Slice -> (Packed, Packed) -> (Packed, Packed)
prependChunk chunk ~(Packed front, back) = (Packed (chunk : front), back)

{-# INLINE span #-}
span, spanEnd :: (Element -> Bool) -> Packed -> (Packed, Packed)
span test (Packed chunks) = go chunks
  where
    go [] = (mempty, mempty)
    go (chunk : rest) = case Strict.span test (Strict.Packed chunk) of
      (front, back) -> if Strict.null back then prependChunk chunk (go rest) else (prepend front [], prepend back rest)
spanEnd test string = case Strict.spanEnd test (toStrict string) of (front, back) -> (fromStrict front, fromStrict back)

-- | Splits before the first occurrence of the first argument, or at the end.
breakSubstring :: Packed -> Packed -> (Packed, Packed)
breakSubstring needle string = splitAt (countBefore 0 string) string
  where
    countBefore !n rest = case (stripPrefix needle rest, uncons rest) of
      (Nothing, Just (_, later)) -> countBefore (n + 1) later
      _ -> n

stripPrefix, stripSuffix :: Packed -> Packed -> Maybe Packed
stripPrefix prefix string = case splitAt (length prefix) string of
  (front, back) -> if front == prefix then Just back else Nothing
stripSuffix suffix string = case splitAtEnd (length suffix) string of
  (front, back) -> if back == suffix then Just front else Nothing
