-- | The functions on a strict string that depend on its representation. "Lab.Variant.Common" has the rest.
module Lab.Variant.Basic (Packed, module Lab.Variant.Basic) where

import Data.Word
import Lab.Gen
import Lab.Slice
import Lab.Variant.Encoding
import Prelude hiding (drop, length, null, span, splitAt, take)

listSlices :: Packed -> [Slice]
listSlices (Packed slice) = [slice]

fromSlices :: [Slice] -> Packed
fromSlices slices = Packed (mconcat slices)

{-# INLINE elementsGen #-}
elementsGen :: Packed -> Gen Element
elementsGen (Packed (Slice bytes start count)) = Gen (\step done first ->
  let go !offset s
        | offset >= start + count = done s
        | otherwise = case decodeAt bytes offset of !x -> step x s (\s' -> go (offset + widthAt bytes offset) s')
   in go start first)

{-# INLINE reversedGen #-}
reversedGen :: Packed -> Gen Element
reversedGen (Packed (Slice bytes start count)) = Gen (\step done first ->
  let go !end s
        | end <= start = done s
        | otherwise = let !offset = end - widthBefore bytes end in case decodeAt bytes offset of !x -> step x s (\s' -> go offset s')
   in go (start + count) first)

-- | The first argument is the expected byte count.
{-# INLINE packGen #-}
packGen :: Int -> Gen Element -> Packed
packGen capacity gen = Packed (collectSlice encodedWidth encodeAt capacity gen)

estimateBytes :: Packed -> Int
estimateBytes (Packed slice) = byteCount slice

null :: Packed -> Bool
null (Packed slice) = byteCount slice == 0

length :: Packed -> Int
length (Packed slice) = countElements slice

{-# INLINE uncons #-}
uncons :: Packed -> Maybe (Element, Packed)
uncons (Packed slice@(Slice bytes start count))
  | count == 0 = Nothing
  | otherwise = let !x = decodeAt bytes start; !rest = dropBytes (widthAt bytes start) slice in Just (x, Packed rest)

{-# INLINE unsnoc #-}
unsnoc :: Packed -> Maybe (Packed, Element)
unsnoc (Packed slice@(Slice bytes start count))
  | count == 0 = Nothing
  | otherwise =
      let !size = count - widthBefore bytes (start + count)
          !x = decodeAt bytes (start + size)
       in Just (Packed (takeBytes size slice), x)

{-# INLINE splitBytes #-}
splitBytes :: Int -> Slice -> (Packed, Packed)
splitBytes !size slice = let !front = takeBytes size slice; !back = dropBytes size slice in (Packed front, Packed back)

{-# INLINE splitAt #-}
{-# INLINE splitAtEnd #-}
splitAt, splitAtEnd :: Int -> Packed -> (Packed, Packed)
splitAt n (Packed slice) = splitBytes (measurePrefix n slice) slice
splitAtEnd n (Packed slice) = splitBytes (byteCount slice - measureSuffix n slice) slice

{-# INLINE span #-}
{-# INLINE spanEnd #-}
span, spanEnd :: (Element -> Bool) -> Packed -> (Packed, Packed)
span test (Packed slice@(Slice bytes start count)) = splitBytes (go start - start) slice
  where
    go !offset = if offset < start + count && (test $! decodeAt bytes offset) then go (offset + widthAt bytes offset) else offset
spanEnd test (Packed slice@(Slice bytes start count)) = splitBytes (go (start + count) - start) slice
  where
    go !end
      | end > start, !offset <- end - widthBefore bytes end, test $! decodeAt bytes offset = go offset
      | otherwise = end

-- | Splits before the first occurrence of the first argument, or at the end.
breakSubstring :: Packed -> Packed -> (Packed, Packed)
breakSubstring (Packed needle) (Packed slice) = case findSlice needle slice of
  offset -> splitBytes (if offset < 0 then byteCount slice else offset) slice

stripPrefix, stripSuffix :: Packed -> Packed -> Maybe Packed
stripPrefix (Packed prefix) (Packed slice)
  | hasPrefix prefix slice = Just $! Packed (dropBytes (byteCount prefix) slice)
  | otherwise = Nothing
stripSuffix (Packed suffix) (Packed slice)
  | hasSuffix suffix slice = Just $! Packed (takeBytes (byteCount slice - byteCount suffix) slice)
  | otherwise = Nothing
