-- | The functions that every kind of packed string has. The public modules choose from them.
module Lab.Variant.Common
  ( module Lab.Variant.Basic, module Lab.Variant.Common
  )
where

import Data.Int
import qualified Data.List as List
import Data.Maybe (fromMaybe, isJust)
import Data.Word
import Lab.Gen
import Lab.Slice (copySlice)
import Lab.Twins
import Lab.Variant.Basic hiding (elementsGen, estimateBytes, fromSlices, listSlices, packGen, reversedGen, splitAtEnd)
import qualified Lab.Variant.Basic as Basic
import Prelude
  (Bool (..), Char, Eq (..), Int, Maybe (..), Monoid (..), Num (..), Ord (..), String, error, fromIntegral, fst, maybe, not, otherwise, snd, ($!), (&&), (.), (<>), (||))

infixr 5 `cons`
infixl 5 `snoc`
infixl 9 !?

empty :: Packed
empty = mempty

singleton :: Element -> Packed
singleton x = Basic.packGen 4 (genYield x)

{-# FUSE pack packElementsGen #-}
pack :: [Element] -> Packed
pack list = packElementsGen (genFromList list)

{-# INLINE packElementsGen #-}
packElementsGen :: Gen Element -> Packed
packElementsGen gen = Basic.packGen 16 gen

{-# FUSE unpack unpackGen #-}
unpack :: Packed -> [Element]
unpack string = genToList (unpackGen string)

{-# INLINE unpackGen #-}
unpackGen :: Packed -> Gen Element
unpackGen string = Basic.elementsGen string

cons :: Element -> Packed -> Packed
cons x string = singleton x <> string

snoc :: Packed -> Element -> Packed
snoc string x = string <> singleton x

append :: Packed -> Packed -> Packed
append a b = a <> b

{-# NOINLINE emptyError #-}
emptyError :: String -> a
emptyError function = error ("Data.Packed." <> function <> ": empty input")

head, last, maximum, minimum :: Packed -> Element
head string = maybe (emptyError "head") fst (uncons string)
last string = maybe (emptyError "last") snd (unsnoc string)
maximum string = foldl1' max string
minimum string = foldl1' min string

tail, init, reverse, copy :: Packed -> Packed
tail string = maybe (emptyError "tail") snd (uncons string)
init string = maybe (emptyError "init") fst (unsnoc string)
reverse string = Basic.packGen (Basic.estimateBytes string) (Basic.reversedGen string)
copy string = Basic.fromSlices (List.map copySlice (Basic.listSlices string))

{-# INLINE map #-}
map :: (Element -> Element) -> Packed -> Packed
map f string = Basic.packGen (Basic.estimateBytes string) (mapGen f (unpackGen string))

{-# INLINE filter #-}
filter :: (Element -> Bool) -> Packed -> Packed
filter keep string = Basic.packGen (Basic.estimateBytes string) (filterGen keep (unpackGen string))

intersperse :: Element -> Packed -> Packed
intersperse separator string = pack (List.intersperse separator (unpack string))

concat :: [Packed] -> Packed
concat strings = Basic.fromSlices (List.concatMap Basic.listSlices strings)

intercalate :: Packed -> [Packed] -> Packed
intercalate separator strings = concat (List.intersperse separator strings)

concatMap :: (Element -> Packed) -> Packed -> Packed
concatMap f string = concat (List.map f (unpack string))

transpose :: [Packed] -> [Packed]
transpose rows = List.map pack (List.transpose (List.map unpack rows))

{-# INLINE foldl #-}
{-# INLINE foldl' #-}
foldl, foldl' :: (a -> Element -> a) -> a -> Packed -> a
foldl f start string = List.foldl f start (unpackGen string)
foldl' f start string = List.foldl' f start (unpackGen string)

{-# INLINE foldr #-}
{-# INLINE foldr' #-}
foldr, foldr' :: (Element -> a -> a) -> a -> Packed -> a
foldr f end string = List.foldr f end (unpackGen string)
foldr' f end string = List.foldl' (\total x -> f x total) end (Basic.reversedGen string)

{-# INLINE foldl1' #-}
foldl1, foldl1', foldr1 :: (Element -> Element -> Element) -> Packed -> Element
foldl1 f string = maybe (emptyError "foldl1") (\(x, rest) -> foldl f x rest) (uncons string)
foldl1' f string = maybe (emptyError "foldl1'") (\(x, rest) -> foldl' f x rest) (uncons string)
foldr1 f string = maybe (emptyError "foldr1") (\(rest, x) -> foldr f x rest) (unsnoc string)

{-# INLINE any #-}
{-# INLINE all #-}
any, all :: (Element -> Bool) -> Packed -> Bool
any test string = List.any test (unpackGen string)
all test string = List.all test (unpackGen string)

elem, notElem :: Element -> Packed -> Bool
elem x string = any (== x) string
notElem x string = not (elem x string)

{-# INLINE find #-}
find :: (Element -> Bool) -> Packed -> Maybe Element
find test string = List.find test (unpackGen string)

scanl :: (Element -> Element -> Element) -> Element -> Packed -> Packed
scanl f start string = packElementsGen (scanlGen f start (unpackGen string))

mapAccumL, mapAccumR :: (s -> Element -> (s, Element)) -> s -> Packed -> (s, Packed)
mapAccumL f start string = case List.mapAccumL f start (unpack string) of (end, list) -> (end, pack list)
mapAccumR f start string = case List.mapAccumR f start (unpack string) of (end, list) -> (end, pack list)

replicate :: Count -> Element -> Packed
replicate n x = Basic.packGen (fromIntegral n) (replicateGen (fromIntegral n) x)

{-# INLINE unfoldr #-}
unfoldr :: (s -> Maybe (Element, s)) -> s -> Packed
unfoldr f seed = packElementsGen (unfoldrGen f seed)

take, drop, takeEnd, dropEnd :: Count -> Packed -> Packed
take n string = fst (splitAt n string)
drop n string = snd (splitAt n string)
takeEnd n string = snd (Basic.splitAtEnd n string)
dropEnd n string = fst (Basic.splitAtEnd n string)

{-# INLINE takeWhile #-}
{-# INLINE dropWhile #-}
{-# INLINE takeWhileEnd #-}
{-# INLINE dropWhileEnd #-}
takeWhile, dropWhile, takeWhileEnd, dropWhileEnd :: (Element -> Bool) -> Packed -> Packed
takeWhile test string = fst (span test string)
dropWhile test string = snd (span test string)
takeWhileEnd test string = snd (spanEnd test string)
dropWhileEnd test string = fst (spanEnd test string)

{-# INLINE break #-}
break, breakEnd, partition :: (Element -> Bool) -> Packed -> (Packed, Packed)
break test string = span (not . test) string
breakEnd test string = spanEnd (not . test) string
partition test string = (filter test string, filter (not . test) string)

-- | The parts between the separators. An empty string has none.
{-# INLINE splitWith #-}
splitWith :: (Element -> Bool) -> Packed -> [Packed]
splitWith isSeparator string = if null string then [] else go string
  where
    go rest = case break isSeparator rest of (part, after) -> part : maybe [] (go . snd) (uncons after)

split :: Element -> Packed -> [Packed]
split separator string = splitWith (== separator) string

group, inits, tails :: Packed -> [Packed]
group string = groupBy (==) string
inits string = List.map (`take` string) [0 .. length string]
tails string = string : maybe [] (tails . snd) (uncons string)

groupBy :: (Element -> Element -> Bool) -> Packed -> [Packed]
groupBy same string = case uncons string of
  Nothing -> []
  Just (x, rest) -> case splitAt (1 + length (takeWhile (same x) rest)) string of (run, later) -> run : groupBy same later

isPrefixOf, isSuffixOf, isInfixOf :: Packed -> Packed -> Bool
isPrefixOf prefix string = isJust (stripPrefix prefix string)
isSuffixOf suffix string = isJust (stripSuffix suffix string)
isInfixOf needle string = null needle || not (null (snd (breakSubstring needle string)))

{-# INLINE indexMaybe #-}
indexMaybe, (!?) :: Packed -> Count -> Maybe Element
indexMaybe string i
  | i >= 0, Just (x, _) <- uncons (drop i string) = Just x
  | otherwise = Nothing
string !? i = indexMaybe string i

{-# INLINE index #-}
index :: Packed -> Count -> Element
index string i = fromMaybe (error "Data.Packed.index: index out of range") (indexMaybe string i)

{-# INLINE findIndex #-}
findIndex :: (Element -> Bool) -> Packed -> Maybe Count
findIndex test string = case break test string of (before, rest) -> if null rest then Nothing else Just $! length before

findIndices :: (Element -> Bool) -> Packed -> [Count]
findIndices test string = List.map fromIntegral (List.findIndices test (unpack string))

elemIndex, elemIndexEnd :: Element -> Packed -> Maybe Count
elemIndex x string = findIndex (== x) string
elemIndexEnd x string = case breakEnd (== x) string of (front, _) -> if null front then Nothing else Just (length front - 1)

elemIndices :: Element -> Packed -> [Count]
elemIndices x string = findIndices (== x) string

count :: Element -> Packed -> Count
count x string = foldl' (\n y -> if x == y then n + 1 else n) 0 string

zip :: Packed -> Packed -> [(Element, Element)]
zip a b = zipWith (,) a b

{-# INLINE zipWith #-}
zipWith :: (Element -> Element -> a) -> Packed -> Packed -> [a]
zipWith f a b = List.zipWith f (unpack a) (unpack b)

{-# INLINE packZipWith #-}
packZipWith :: (Element -> Element -> Element) -> Packed -> Packed -> Packed
packZipWith f a b = pack (zipWith f a b)

sort :: Packed -> Packed
sort string = pack (List.sort (unpack string))
