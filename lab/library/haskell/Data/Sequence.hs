{-# LANGUAGE PatternSynonyms, ViewPatterns #-}

-- | Finite sequences. Import it qualified.
--
-- The ends take amortised constant time. Indexing, splitting and appending take time logarithmic in
-- the distance from the nearer end.
module Data.Sequence
  ( Seq (Empty, (:<|), (:|>)), empty, singleton, (<|), (|>), (><), fromList, fromFunction, replicate, replicateA,
    replicateM, cycleTaking, iterateN, unfoldr, unfoldl, null, length, ViewL (..), viewl, ViewR (..), viewr,
    scanl, scanl1, scanr, scanr1, tails, inits, chunksOf, takeWhileL, takeWhileR, dropWhileL, dropWhileR,
    spanl, spanr, breakl, breakr, partition, filter, sort, sortBy, sortOn, unstableSort, unstableSortBy,
    lookup, (!?), index, adjust, adjust', update, take, drop, insertAt, deleteAt, splitAt,
    elemIndexL, elemIndicesL, elemIndexR, elemIndicesR, findIndexL, findIndicesL, findIndexR, findIndicesR,
    foldMapWithIndex, foldlWithIndex, foldrWithIndex, mapWithIndex, traverseWithIndex, reverse, intersperse,
    zip, zipWith, zip3, zipWith3, unzip, unzipWith
  )
where

import Data.Foldable (toList)
import qualified Data.List as List
import Data.Maybe (listToMaybe)
import Lab.FingerTree
import Lab.Sequence
import Prelude hiding
  ( drop, filter, length, lookup, null, replicate, reverse, scanl, scanl1, scanr, scanr1, splitAt, take, unzip,
    zip, zip3, zipWith, zipWith3
  )

infixr 5 :<|
infixl 5 :|>
infixl 9 !?

pattern Empty :: Seq a
pattern Empty = Nil

pattern (:<|) :: a -> Seq a -> Seq a
pattern x :<| rest <- (viewl -> x :< rest)
  where
    x :<| rest = x <| rest

pattern (:|>) :: Seq a -> a -> Seq a
pattern rest :|> x <- (viewr -> rest :> x)
  where
    rest :|> x = rest |> x

empty :: Seq a
empty = mempty

singleton :: a -> Seq a
singleton x = pure x

fromFunction :: Int -> (Int -> a) -> Seq a
fromFunction n f
  | n < 0 = error "Data.Sequence.fromFunction called with negative len"
  | otherwise = fromList (map f [0 .. n - 1])

replicate :: Int -> a -> Seq a
replicate count x
  | count < 0 = error "replicate takes a nonnegative integer argument"
  | otherwise = replicateNode count (Leaf x)

replicateA, replicateM :: Applicative f => Int -> f a -> f (Seq a)
replicateA count action = sequenceA (replicate count action)
replicateM count action = replicateA count action

cycleTaking :: Int -> Seq a -> Seq a
cycleTaking count s
  | count <= length s = take count s
  | null s = error "cycleTaking cannot take a positive number of elements from an empty cycle."
  | otherwise = cycleTaking count (s >< s)

iterateN :: Int -> (a -> a) -> a -> Seq a
iterateN n f x
  | n < 0 = error "iterateN takes a nonnegative integer argument"
  | otherwise = fromList (List.take n (iterate f x))

unfoldr :: (b -> Maybe (a, b)) -> b -> Seq a
unfoldr f seed = fromList (List.unfoldr f seed)

unfoldl :: (b -> Maybe (b, a)) -> b -> Seq a
unfoldl f seed = reverse (unfoldr (fmap (\(next, x) -> (x, next)) . f) seed)

null :: Seq a -> Bool
null s = size s == 0

length :: Seq a -> Int
length s = size s

hasIndex :: Int -> Seq a -> Bool
hasIndex i s = i >= 0 && i < size s

{-# INLINE lookup #-}
lookup :: Int -> Seq a -> Maybe a
lookup i s
  | hasIndex i s, Leaf x <- findLeaf i s = Just x
  | otherwise = Nothing

(!?) :: Seq a -> Int -> Maybe a
s !? i = lookup i s

index :: Seq a -> Int -> a
index s i = maybe (outOfBounds i) id (lookup i s)

{-# NOINLINE outOfBounds #-}
outOfBounds :: Int -> a
outOfBounds i = error ("index out of bounds in call to: Data.Sequence.index " ++ show i)

adjust, adjust' :: (a -> a) -> Int -> Seq a -> Seq a
adjust f i s = if hasIndex i s then replaceLeaf (\x -> Leaf (f x)) i s else s
adjust' f i s = if hasIndex i s then replaceLeaf (\x -> Leaf $! f x) i s else s

update :: Int -> a -> Seq a -> Seq a
update i x s = if hasIndex i s then replaceLeaf (\_ -> Leaf x) i s else s

take, drop :: Int -> Seq a -> Seq a
take n s = fst (splitAt n s)
drop n s = snd (splitAt n s)

splitAt :: Int -> Seq a -> (Seq a, Seq a)
splitAt n s
  | n <= 0 = (Nil, s)
  | n >= size s = (s, Nil)
  | otherwise = case splitTree n s of Split left leaf right -> (left, pushFront leaf right)

insertAt :: Int -> a -> Seq a -> Seq a
insertAt i x s = case splitAt i s of (left, right) -> appendWith left [Leaf x] right

deleteAt :: Int -> Seq a -> Seq a
deleteAt i s = if hasIndex i s then case splitTree i s of Split left _ right -> left >< right else s

tails, inits :: Seq a -> Seq (Seq a)
tails s = fromFunction (size s + 1) (`drop` s)
inits s = fromFunction (size s + 1) (`take` s)

chunksOf :: Int -> Seq a -> Seq (Seq a)
chunksOf n s
  | n <= 0 && not (null s) = error "chunksOf: A non-empty sequence can only be broken up into positively-sized chunks."
  | otherwise = unfoldr (\rest -> if null rest then Nothing else Just (splitAt n rest)) s

takeWhileL, takeWhileR, dropWhileL, dropWhileR, filter :: (a -> Bool) -> Seq a -> Seq a
takeWhileL test s = fst (spanl test s)
takeWhileR test s = fst (spanr test s)
dropWhileL test s = snd (spanl test s)
dropWhileR test s = snd (spanr test s)
filter keep s = foldLeft' (\kept x -> if keep x then kept |> x else kept) empty s

-- | Those that work from the right give the suffix first.
spanl, spanr, breakl, breakr, partition :: (a -> Bool) -> Seq a -> (Seq a, Seq a)
spanl test s = breakl (not . test) s
spanr test s = breakr (not . test) s
breakl test s = maybe (s, empty) (`splitAt` s) (findIndexL test s)
breakr test s = maybe (s, empty) (\i -> (drop (i + 1) s, take (i + 1) s)) (findIndexR test s)
partition test s = foldLeft' (\(!yes, !no) x -> if test x then (yes |> x, no) else (yes, no |> x)) (empty, empty) s

elemIndexL, elemIndexR :: Eq a => a -> Seq a -> Maybe Int
elemIndexL x s = findIndexL (x ==) s
elemIndexR x s = findIndexR (x ==) s

elemIndicesL, elemIndicesR :: Eq a => a -> Seq a -> [Int]
elemIndicesL x s = findIndicesL (x ==) s
elemIndicesR x s = findIndicesR (x ==) s

findIndexL, findIndexR :: (a -> Bool) -> Seq a -> Maybe Int
findIndexL test s = List.findIndex test (toList s)
findIndexR test s = listToMaybe (findIndicesR test s)

findIndicesL, findIndicesR :: (a -> Bool) -> Seq a -> [Int]
findIndicesL test s = List.findIndices test (toList s)
findIndicesR test s = case viewr s of
  EmptyR -> []
  rest :> x -> if test x then size rest : findIndicesR test rest else findIndicesR test rest

sort, unstableSort :: Ord a => Seq a -> Seq a
sort s = sortBy compare s
unstableSort s = sort s

sortBy, unstableSortBy :: (a -> a -> Ordering) -> Seq a -> Seq a
sortBy order s = fromList (List.sortBy order (toList s))
unstableSortBy order s = sortBy order s

sortOn :: Ord b => (a -> b) -> Seq a -> Seq a
sortOn key s = fromList (List.sortOn key (toList s))

reverse :: Seq a -> Seq a
reverse s = foldLeft' (\done x -> x <| done) empty s

intersperse :: a -> Seq a -> Seq a
intersperse separator s = fromList (List.intersperse separator (toList s))

scanl :: (b -> a -> b) -> b -> Seq a -> Seq b
scanl f start s = fromList (List.scanl f start (toList s))

scanr :: (a -> b -> b) -> b -> Seq a -> Seq b
scanr f end s = fromList (List.scanr f end (toList s))

scanl1, scanr1 :: (a -> a -> a) -> Seq a -> Seq a
scanl1 f s = fromList (List.scanl1 f (toList s))
scanr1 f s = fromList (List.scanr1 f (toList s))

foldMapWithIndex :: Monoid m => (Int -> a -> m) -> Seq a -> m
foldMapWithIndex f s = foldMap id (mapWithIndex f s)

traverseWithIndex :: Applicative f => (Int -> a -> f b) -> Seq a -> f (Seq b)
traverseWithIndex f s = sequenceA (mapWithIndex f s)

foldlWithIndex :: (b -> Int -> a -> b) -> b -> Seq a -> b
foldlWithIndex f start s = foldl (\total (i, x) -> f total i x) start (List.zip [0 ..] (toList s))

foldrWithIndex :: (Int -> a -> b -> b) -> b -> Seq a -> b
foldrWithIndex f end s = foldr (\(i, x) later -> f i x later) end (List.zip [0 ..] (toList s))

zip :: Seq a -> Seq b -> Seq (a, b)
zip a b = zipWith (,) a b

zipWith :: (a -> b -> c) -> Seq a -> Seq b -> Seq c
zipWith f a b = fromList (List.zipWith f (toList a) (toList b))

zip3 :: Seq a -> Seq b -> Seq c -> Seq (a, b, c)
zip3 a b c = zipWith3 (,,) a b c

zipWith3 :: (a -> b -> c -> d) -> Seq a -> Seq b -> Seq c -> Seq d
zipWith3 f a b c = zipWith ($) (zipWith f a b) c

unzip :: Seq (a, b) -> (Seq a, Seq b)
unzip pairs = (fmap fst pairs, fmap snd pairs)

unzipWith :: (a -> (b, c)) -> Seq a -> (Seq b, Seq c)
unzipWith f s = unzip (fmap f s)
