-- | Finite sets of ordered elements: maps whose values are all @()@. Import it qualified.
module Data.Set
  ( Set, empty, singleton, fromList, fromAscList, fromDistinctAscList, powerSet, insert, delete,
    member, notMember, lookupLT, lookupGT, lookupLE, lookupGE, null, size,
    isSubsetOf, isProperSubsetOf, disjoint, union, unions, difference, (\\), intersection, cartesianProduct,
    filter, partition, split, splitMember, lookupIndex, findIndex, elemAt, take, drop, map, mapMonotonic,
    splitAt, deleteAt, takeWhileAntitone, dropWhileAntitone, spanAntitone,
    foldr, foldl, foldr', foldl', lookupMin, lookupMax, findMin, findMax, deleteMin, deleteMax,
    deleteFindMin, deleteFindMax, minView, maxView, elems, toList, toAscList, toDescList,
    fromDescList, fromDistinctDescList, disjointUnion, alterF, fold
  )
where

import qualified Data.Foldable as Foldable
import qualified Data.List as List
import qualified Data.Map as Map
import Data.Maybe (fromMaybe, isJust)
import Lab.Read (readApplied)
import Lab.Search (Set (..), ascending)
import Lab.Tree (lookupAt)
import Prelude hiding (drop, filter, foldl, foldr, map, null, splitAt, take)

infixl 9 \\

empty :: Set a
empty = Set Map.empty

singleton :: a -> Set a
singleton x = Set (Map.singleton x ())

{-# INLINABLE fromList #-}
fromList :: Ord a => [a] -> Set a
fromList xs = if ascending xs then fromDistinctAscList xs else List.foldl' (\set x -> insert x set) empty xs

fromAscList :: Eq a => [a] -> Set a
fromAscList xs = fromDistinctAscList (List.map head (List.group xs))

fromDistinctAscList :: [a] -> Set a
fromDistinctAscList xs = Set (Map.fromDistinctAscList [(x, ()) | x <- xs])

powerSet :: Set a -> Set (Set a)
powerSet set = fromDistinctAscList (List.map fromDistinctAscList (subsets (toList set)))
  where
    subsets xs = [] : [x : rest | x : later <- List.tails xs, rest <- subsets later]

cartesianProduct :: Set a -> Set b -> Set (a, b)
cartesianProduct a b = fromDistinctAscList [(x, y) | x <- toList a, y <- toList b]

{-# INLINE insert #-}
insert :: Ord a => a -> Set a -> Set a
insert x (Set m) = Set (Map.insert x () m)

{-# INLINE delete #-}
delete :: Ord a => a -> Set a -> Set a
delete x (Set m) = Set (Map.delete x m)

{-# INLINE member #-}
member :: Ord a => a -> Set a -> Bool
member x (Set m) = Map.member x m

{-# INLINE notMember #-}
notMember :: Ord a => a -> Set a -> Bool
notMember x set = not (member x set)

lookupLT, lookupGT, lookupLE, lookupGE :: Ord a => a -> Set a -> Maybe a
lookupLT x (Set m) = fmap fst (Map.lookupLT x m)
lookupGT x (Set m) = fmap fst (Map.lookupGT x m)
lookupLE x (Set m) = fmap fst (Map.lookupLE x m)
lookupGE x (Set m) = fmap fst (Map.lookupGE x m)

null :: Set a -> Bool
null (Set m) = Map.null m

size :: Set a -> Int
size (Set m) = Map.size m

isSubsetOf, isProperSubsetOf, disjoint :: Ord a => Set a -> Set a -> Bool
isSubsetOf (Set a) (Set b) = Map.isSubmapOf a b
isProperSubsetOf a b = size a < size b && isSubsetOf a b
disjoint (Set a) (Set b) = Map.disjoint a b

{-# INLINE union #-}
{-# INLINE difference #-}
{-# INLINE (\\) #-}
{-# INLINE intersection #-}
union, difference, (\\), intersection :: Ord a => Set a -> Set a -> Set a
union (Set a) (Set b) = Set (Map.union a b)
difference (Set a) (Set b) = Set (Map.difference a b)
a \\ b = difference a b
intersection (Set a) (Set b) = Set (Map.intersection a b)

{-# INLINABLE unions #-}
unions :: (Foldable f, Ord a) => f (Set a) -> Set a
unions sets = List.foldl' union empty sets

filter :: (a -> Bool) -> Set a -> Set a
filter keep (Set m) = Set (Map.filterWithKey (\x _ -> keep x) m)

partition :: (a -> Bool) -> Set a -> (Set a, Set a)
partition test set = (filter test set, filter (not . test) set)

{-# INLINABLE split #-}
split :: Ord a => a -> Set a -> (Set a, Set a)
split x set = case splitMember x set of (below, _, above) -> (below, above)

{-# INLINABLE splitMember #-}
splitMember :: Ord a => a -> Set a -> (Set a, Bool, Set a)
splitMember x (Set m) = case Map.splitLookup x m of (below, found, above) -> (Set below, isJust found, Set above)

{-# INLINABLE lookupIndex #-}
lookupIndex :: Ord a => a -> Set a -> Maybe Int
lookupIndex x (Set m) = Map.lookupIndex x m

{-# INLINABLE findIndex #-}
findIndex :: Ord a => a -> Set a -> Int
findIndex x set = fromMaybe (error "Set.findIndex: element is not in the set") (lookupIndex x set)

elemAt :: Int -> Set a -> a
elemAt n (Set m) = maybe (error "Set.elemAt: index out of range") fst (lookupAt n m)

take, drop :: Int -> Set a -> Set a
take n (Set m) = Set (Map.take n m)
drop n (Set m) = Set (Map.drop n m)

{-# INLINABLE map #-}
map :: Ord b => (a -> b) -> Set a -> Set b
map f set = fromList (List.map f (toList set))

mapMonotonic :: (a -> b) -> Set a -> Set b
mapMonotonic f (Set m) = Set (Map.mapKeysMonotonic f m)

foldr, foldr' :: (a -> b -> b) -> b -> Set a -> b
foldr f end set = Foldable.foldr f end set
foldr' f end (Set m) = Map.foldrWithKey' (\x _ later -> f x later) end m

foldl, foldl' :: (b -> a -> b) -> b -> Set a -> b
foldl f start set = Foldable.foldl f start set
foldl' f start set = Foldable.foldl' f start set

lookupMin, lookupMax :: Set a -> Maybe a
lookupMin (Set m) = fmap fst (Map.lookupMin m)
lookupMax (Set m) = fmap fst (Map.lookupMax m)

findMin, findMax :: Set a -> a
findMin set = fromMaybe (error "Set.findMin: empty set has no minimal element") (lookupMin set)
findMax set = fromMaybe (error "Set.findMax: empty set has no maximal element") (lookupMax set)

deleteMin, deleteMax :: Set a -> Set a
deleteMin (Set m) = Set (Map.deleteMin m)
deleteMax (Set m) = Set (Map.deleteMax m)

deleteFindMin, deleteFindMax :: Set a -> (a, Set a)
deleteFindMin set = (findMin set, deleteMin set)
deleteFindMax set = (findMax set, deleteMax set)

minView, maxView :: Set a -> Maybe (a, Set a)
minView set = fmap (\x -> (x, deleteMin set)) (lookupMin set)
maxView set = fmap (\x -> (x, deleteMax set)) (lookupMax set)

elems, toList, toAscList, toDescList :: Set a -> [a]
elems set = toList set
toList (Set m) = Map.keys m
toAscList set = toList set
toDescList set = foldl (\rest x -> x : rest) [] set

splitAt :: Int -> Set a -> (Set a, Set a)
splitAt n set = (take n set, drop n set)

deleteAt :: Int -> Set a -> Set a
deleteAt n set@(Set m) = if n < 0 || n >= size set then error "Set.deleteAt: index out of range" else Set (Map.deleteAt n m)

takeWhileAntitone, dropWhileAntitone :: (a -> Bool) -> Set a -> Set a
takeWhileAntitone test (Set m) = Set (Map.takeWhileAntitone test m)
dropWhileAntitone test (Set m) = Set (Map.dropWhileAntitone test m)

spanAntitone :: (a -> Bool) -> Set a -> (Set a, Set a)
spanAntitone test (Set m) = case Map.spanAntitone test m of (passed, rest) -> (Set passed, Set rest)

instance (Ord a, Read a) => Read (Set a) where
  readsPrec precedence = readApplied precedence "fromList" fromList

fromDescList :: Eq a => [a] -> Set a
fromDescList xs = fromAscList (reverse xs)

fromDistinctDescList :: [a] -> Set a
fromDistinctDescList xs = fromDistinctAscList (reverse xs)

disjointUnion :: Set a -> Set b -> Set (Either a b)
disjointUnion a b = fromDistinctAscList (List.map Left (toList a) ++ List.map Right (toList b))

alterF :: (Ord a, Functor f) => (Bool -> f Bool) -> a -> Set a -> f (Set a)
alterF f x set = fmap (\isMember -> if isMember then insert x set else delete x set) (f (member x set))

fold :: (a -> b -> b) -> b -> Set a -> b
fold f end set = foldr f end set
