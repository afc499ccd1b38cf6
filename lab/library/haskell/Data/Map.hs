-- | Finite maps with ordered keys. Import it qualified.
module Data.Map
  ( Map, empty, singleton, null, size,
    fromList, fromListWith, fromListWithKey, fromAscList, fromAscListWith, fromDistinctAscList, fromSet,
    insert, insertWith, insertWithKey, delete, adjust, adjustWithKey, update, updateWithKey, alter,
    lookup, (!?), (!), findWithDefault, member, notMember, lookupLT, lookupGT, lookupLE, lookupGE,
    union, unionWith, unionWithKey, unions, unionsWith, difference, (\\), differenceWith,
    intersection, intersectionWith, intersectionWithKey, disjoint, isSubmapOf, isSubmapOfBy,
    map, mapWithKey, traverseWithKey, mapAccum, mapAccumWithKey, mapKeys, mapKeysWith, mapKeysMonotonic,
    foldr, foldl, foldr', foldl', foldrWithKey, foldlWithKey, foldrWithKey', foldlWithKey', foldMapWithKey,
    elems, keys, assocs, keysSet, toList, toAscList, toDescList,
    filter, filterWithKey, restrictKeys, withoutKeys, partition, partitionWithKey, mapMaybe, mapMaybeWithKey,
    split, splitLookup, lookupIndex, findIndex, elemAt, take, drop, splitAt, deleteAt,
    takeWhileAntitone, dropWhileAntitone, spanAntitone, mapEither, mapEitherWithKey, alterF, insertLookupWithKey,
    lookupMin, lookupMax, findMin, findMax, deleteMin, deleteMax, deleteFindMin, deleteFindMax,
    minView, maxView, minViewWithKey, maxViewWithKey,
    fromAscListWithKey, updateLookupWithKey, differenceWithKey, mergeWithKey, isProperSubmapOf,
    traverseMaybeWithKey, mapAccumRWithKey, updateMin, updateMax, compose,
    fromDescList, fromDistinctDescList, updateAt
  )
where

import qualified Data.List as List
import Data.Maybe (fromMaybe)
import Lab.Read (readApplied)
import Lab.Search
import Lab.Tree
import Prelude hiding (drop, filter, foldl, foldr, lookup, map, null, splitAt, take)

infixl 9 !, !?, \\

empty :: Map k a
empty = Tip

null :: Map k a -> Bool
null m = size m == 0

{-# INLINABLE fromList #-}
fromList :: Ord k => [(k, a)] -> Map k a
fromList pairs
  | ascending (List.map fst pairs) = fromDistinctAscList pairs
  | otherwise = List.foldl' (\m (k, x) -> insert k x m) Tip pairs

{-# INLINABLE fromListWith #-}
fromListWith :: Ord k => (a -> a -> a) -> [(k, a)] -> Map k a
fromListWith f pairs = List.foldl' (\m (k, x) -> insertWith f k x m) Tip pairs

{-# INLINABLE fromListWithKey #-}
fromListWithKey :: Ord k => (k -> a -> a -> a) -> [(k, a)] -> Map k a
fromListWithKey f pairs = List.foldl' (\m (k, x) -> insertWith (f k) k x m) Tip pairs

fromAscList :: Eq k => [(k, a)] -> Map k a
fromAscList pairs = fromAscListWith const pairs

fromAscListWith :: Eq k => (a -> a -> a) -> [(k, a)] -> Map k a
fromAscListWith f pairs = fromDistinctAscList (go pairs)
  where
    go ((k, old) : (k', new) : rest) | k == k' = go ((k', f new old) : rest)
    go (pair : rest) = pair : go rest
    go [] = []

fromSet :: (k -> a) -> Set k -> Map k a
fromSet f (Set m) = mapWithKey (\k _ -> f k) m

keysSet :: Map k a -> Set k
keysSet m = Set (map (\_ -> ()) m)

{-# INLINABLE insertWith #-}
insertWith :: Ord k => (a -> a -> a) -> k -> a -> Map k a -> Map k a
insertWith f key new m = insertBy (\old -> Just (f new old)) key new m

{-# INLINE insertWithKey #-}
insertWithKey :: Ord k => (k -> a -> a -> a) -> k -> a -> Map k a -> Map k a
insertWithKey f key new m = insertWith (f key) key new m

{-# INLINE adjust #-}
adjust :: Ord k => (a -> a) -> k -> Map k a -> Map k a
adjust f key m = alter (fmap f) key m

{-# INLINE adjustWithKey #-}
adjustWithKey :: Ord k => (k -> a -> a) -> k -> Map k a -> Map k a
adjustWithKey f key m = adjust (f key) key m

{-# INLINE update #-}
update :: Ord k => (a -> Maybe a) -> k -> Map k a -> Map k a
update f key m = alter (>>= f) key m

{-# INLINE updateWithKey #-}
updateWithKey :: Ord k => (k -> a -> Maybe a) -> k -> Map k a -> Map k a
updateWithKey f key m = update (f key) key m

{-# INLINE (!?) #-}
(!?) :: Ord k => Map k a -> k -> Maybe a
m !? key = lookup key m

{-# INLINE (!) #-}
(!) :: Ord k => Map k a -> k -> a
m ! key = fromMaybe (error "Map.!: given key is not an element in the map") (lookup key m)

{-# BRANCH findWithDefault #-}
findWithDefault :: Ord k => a -> k -> Map k a -> a
findWithDefault fallback key m = fromMaybe fallback (lookup key m)

{-# INLINE notMember #-}
notMember :: Ord k => k -> Map k a -> Bool
notMember key m = not (member key m)

{-# INLINE unionWith #-}
unionWith :: Ord k => (a -> a -> a) -> Map k a -> Map k a -> Map k a
unionWith f a b = unionWithKey (\_ x y -> f x y) a b

{-# INLINABLE unionWithKey #-}
unionWithKey :: Ord k => (k -> a -> a -> a) -> Map k a -> Map k a -> Map k a
unionWithKey f a b = combine (\k x y -> Just (f k x y)) id id a b

{-# INLINABLE unions #-}
unions :: (Foldable f, Ord k) => f (Map k a) -> Map k a
unions maps = List.foldl' union Tip maps

{-# INLINABLE unionsWith #-}
unionsWith :: (Foldable f, Ord k) => (a -> a -> a) -> f (Map k a) -> Map k a
unionsWith f maps = List.foldl' (unionWith f) Tip maps

{-# INLINE (\\) #-}
(\\) :: Ord k => Map k a -> Map k b -> Map k a
a \\ b = difference a b

{-# INLINABLE differenceWith #-}
differenceWith :: Ord k => (a -> b -> Maybe a) -> Map k a -> Map k b -> Map k a
differenceWith f a b = combine (\_ x y -> f x y) id (\_ -> Tip) a b

{-# INLINE intersectionWith #-}
intersectionWith :: Ord k => (a -> b -> c) -> Map k a -> Map k b -> Map k c
intersectionWith f a b = intersectionWithKey (\_ x y -> f x y) a b

{-# INLINABLE intersectionWithKey #-}
intersectionWithKey :: Ord k => (k -> a -> b -> c) -> Map k a -> Map k b -> Map k c
intersectionWithKey f a b = combine (\k x y -> Just (f k x y)) (\_ -> Tip) (\_ -> Tip) a b

{-# INLINABLE disjoint #-}
disjoint :: Ord k => Map k a -> Map k b -> Bool
disjoint a b = null (intersection a b)

{-# INLINABLE isSubmapOf #-}
isSubmapOf :: (Ord k, Eq a) => Map k a -> Map k a -> Bool
isSubmapOf a b = isSubmapOfBy (==) a b

{-# INLINABLE isSubmapOfBy #-}
isSubmapOfBy :: Ord k => (a -> b -> Bool) -> Map k a -> Map k b -> Bool
isSubmapOfBy same a b = size a <= size b && all (\(k, x) -> maybe False (same x) (lookup k b)) (assocsGen a)

{-# INLINE restrictKeys #-}
restrictKeys :: Ord k => Map k a -> Set k -> Map k a
restrictKeys m (Set wanted) = intersection m wanted

{-# INLINE withoutKeys #-}
withoutKeys :: Ord k => Map k a -> Set k -> Map k a
withoutKeys m (Set unwanted) = difference m unwanted

map :: (a -> b) -> Map k a -> Map k b
map f m = fmap f m

mapAccum :: (s -> a -> (s, b)) -> s -> Map k a -> (s, Map k b)
mapAccum f start m = List.mapAccumL f start m

mapAccumWithKey :: (s -> k -> a -> (s, b)) -> s -> Map k a -> (s, Map k b)
mapAccumWithKey f start m = mapAccum (\s (k, x) -> f s k x) start (mapWithKey (,) m)

{-# INLINABLE mapKeys #-}
mapKeys :: Ord j => (k -> j) -> Map k a -> Map j a
mapKeys f m = fromList [(f k, x) | (k, x) <- assocs m]

{-# INLINABLE mapKeysWith #-}
mapKeysWith :: Ord j => (a -> a -> a) -> (k -> j) -> Map k a -> Map j a
mapKeysWith merge f m = fromListWith merge [(f k, x) | (k, x) <- assocs m]

mapKeysMonotonic :: (k -> j) -> Map k a -> Map j a
mapKeysMonotonic _ Tip = Tip
mapKeysMonotonic f (Node n k x left right) = Node n (f k) x (mapKeysMonotonic f left) (mapKeysMonotonic f right)

foldr, foldr' :: (a -> b -> b) -> b -> Map k a -> b
foldr f end m = List.foldr f end m
foldr' f end m = foldrWithKey' (\_ x later -> f x later) end m

foldl, foldl' :: (b -> a -> b) -> b -> Map k a -> b
foldl f start m = List.foldl f start m
foldl' f start m = List.foldl' f start m

elems :: Map k a -> [a]
elems m = foldr (:) [] m

keys :: Map k a -> [k]
keys m = foldrWithKey (\k _ rest -> k : rest) [] m

{-# FUSE toList assocsGen #-}
{-# FUSE toAscList assocsGen #-}
toList, toAscList, toDescList :: Map k a -> [(k, a)]
toList m = assocs m
toAscList m = assocs m
toDescList m = foldlWithKey (\rest k x -> (k, x) : rest) [] m

filter :: (a -> Bool) -> Map k a -> Map k a
filter keep m = filterWithKey (\_ x -> keep x) m

filterWithKey :: (k -> a -> Bool) -> Map k a -> Map k a
filterWithKey keep m = mapMaybeWithKey (\k x -> if keep k x then Just x else Nothing) m

partition :: (a -> Bool) -> Map k a -> (Map k a, Map k a)
partition test m = partitionWithKey (\_ x -> test x) m

partitionWithKey :: (k -> a -> Bool) -> Map k a -> (Map k a, Map k a)
partitionWithKey test m = (filterWithKey test m, filterWithKey (\k x -> not (test k x)) m)

mapMaybe :: (a -> Maybe b) -> Map k a -> Map k b
mapMaybe f m = mapMaybeWithKey (\_ x -> f x) m

{-# INLINE split #-}
split :: Ord k => k -> Map k a -> (Map k a, Map k a)
split key m = case splitLookup key m of (below, _, above) -> (below, above)

{-# INLINABLE lookupIndex #-}
lookupIndex :: Ord k => k -> Map k a -> Maybe Int
lookupIndex key m = case splitLookup key m of (below, found, _) -> size below <$ found

{-# INLINABLE findIndex #-}
findIndex :: Ord k => k -> Map k a -> Int
findIndex key m = fromMaybe (error "Map.findIndex: element is not in the map") (lookupIndex key m)

elemAt :: Int -> Map k a -> (k, a)
elemAt n m = fromMaybe (error "Map.elemAt: index out of range") (lookupAt n m)

take, drop :: Int -> Map k a -> Map k a
take _ Tip = Tip
take n (Node _ k x left right)
  | n <= size left = take n left
  | otherwise = link k x left (take (n - size left - 1) right)
drop _ Tip = Tip
drop n (Node _ k x left right)
  | n <= size left = link k x (drop n left) right
  | otherwise = drop (n - size left - 1) right

findMin, findMax :: Map k a -> (k, a)
findMin m = fromMaybe (error "Map.findMin: empty map has no minimal element") (lookupMin m)
findMax m = fromMaybe (error "Map.findMax: empty map has no maximal element") (lookupMax m)

deleteFindMin, deleteFindMax :: Map k a -> ((k, a), Map k a)
deleteFindMin m = (findMin m, deleteMin m)
deleteFindMax m = (findMax m, deleteMax m)

minView, maxView :: Map k a -> Maybe (a, Map k a)
minView m = fmap (\(_, x) -> (x, deleteMin m)) (lookupMin m)
maxView m = fmap (\(_, x) -> (x, deleteMax m)) (lookupMax m)

minViewWithKey, maxViewWithKey :: Map k a -> Maybe ((k, a), Map k a)
minViewWithKey m = fmap (\entry -> (entry, deleteMin m)) (lookupMin m)
maxViewWithKey m = fmap (\entry -> (entry, deleteMax m)) (lookupMax m)

splitAt :: Int -> Map k a -> (Map k a, Map k a)
splitAt n m = (take n m, drop n m)

deleteAt :: Int -> Map k a -> Map k a
deleteAt n m
  | n < 0 || n >= size m = error "Map.deleteAt: index out of range"
  | otherwise = append (take n m) (drop (n + 1) m)

takeWhileAntitone, dropWhileAntitone :: (k -> Bool) -> Map k a -> Map k a
takeWhileAntitone test m = take (countWhile test m) m
dropWhileAntitone test m = drop (countWhile test m) m

spanAntitone :: (k -> Bool) -> Map k a -> (Map k a, Map k a)
spanAntitone test m = splitAt (countWhile test m) m

-- | How many keys pass a test that, once it fails, fails for every later key.
countWhile :: (k -> Bool) -> Map k a -> Int
countWhile _ Tip = 0
countWhile test (Node _ k _ left right) = if test k then size left + 1 + countWhile test right else countWhile test left

mapEither :: (a -> Either b c) -> Map k a -> (Map k b, Map k c)
mapEither f m = mapEitherWithKey (\_ x -> f x) m

mapEitherWithKey :: (k -> a -> Either b c) -> Map k a -> (Map k b, Map k c)
mapEitherWithKey f m = (mapMaybe (either Just (\_ -> Nothing)) sorted, mapMaybe (either (\_ -> Nothing) Just) sorted)
  where
    sorted = mapWithKey f m

{-# INLINE alterF #-}
alterF :: (Ord k, Functor f) => (Maybe a -> f (Maybe a)) -> k -> Map k a -> f (Map k a)
alterF f key m = fmap (\new -> alter (\_ -> new) key m) (f (lookup key m))

{-# INLINE insertLookupWithKey #-}
insertLookupWithKey :: Ord k => (k -> a -> a -> a) -> k -> a -> Map k a -> (Maybe a, Map k a)
insertLookupWithKey f key new m = (lookup key m, insertWithKey f key new m)

fromAscListWithKey :: Eq k => (k -> a -> a -> a) -> [(k, a)] -> Map k a
fromAscListWithKey f pairs = map snd (fromAscListWith (\(k, new) (_, old) -> (k, f k new old)) [(k, (k, x)) | (k, x) <- pairs])

-- | Gives the new value, or the old one if the key is deleted.
updateLookupWithKey :: Ord k => (k -> a -> Maybe a) -> k -> Map k a -> (Maybe a, Map k a)
updateLookupWithKey f key m = case lookup key m of
  Nothing -> (Nothing, m)
  Just old -> let new = f key old in (Just (fromMaybe old new), update (\_ -> new) key m)

differenceWithKey :: Ord k => (k -> a -> b -> Maybe a) -> Map k a -> Map k b -> Map k a
differenceWithKey f a b = mergeWithKey f id (\_ -> empty) a b

{-# INLINE mergeWithKey #-}
mergeWithKey ::
  Ord k => (k -> a -> b -> Maybe c) -> (Map k a -> Map k c) -> (Map k b -> Map k c) -> Map k a -> Map k b -> Map k c
mergeWithKey both onlyFirst onlySecond a b = combine both onlyFirst onlySecond a b

isProperSubmapOf :: (Ord k, Eq a) => Map k a -> Map k a -> Bool
isProperSubmapOf a b = size a < size b && isSubmapOf a b

traverseMaybeWithKey :: Applicative f => (k -> a -> f (Maybe b)) -> Map k a -> f (Map k b)
traverseMaybeWithKey f m = mapMaybe id <$> traverseWithKey f m

mapAccumRWithKey :: (s -> k -> a -> (s, b)) -> s -> Map k a -> (s, Map k b)
mapAccumRWithKey f start m = List.mapAccumR (\s (k, x) -> f s k x) start (mapWithKey (,) m)

fromDescList :: Eq k => [(k, a)] -> Map k a
fromDescList pairs = fromAscListWith (\_ old -> old) (reverse pairs)

fromDistinctDescList :: [(k, a)] -> Map k a
fromDistinctDescList pairs = fromDistinctAscList (reverse pairs)

updateAt :: (k -> a -> Maybe a) -> Int -> Map k a -> Map k a
updateAt _ _ Tip = error "Map.updateAt: index out of range"
updateAt f n (Node _ k x left right) = case compare n (size left) of
  LT -> balance k x (updateAt f n left) right
  EQ -> linkMaybe k (f k x) left right
  GT -> balance k x left (updateAt f (n - size left - 1) right)

updateMin, updateMax :: (a -> Maybe a) -> Map k a -> Map k a
updateMin f m = if null m then m else updateAt (\_ -> f) 0 m
updateMax f m = if null m then m else updateAt (\_ -> f) (size m - 1) m

compose :: Ord b => Map b c -> Map a b -> Map a c
compose second first = mapMaybe (second !?) first

instance (Ord k, Read k, Read a) => Read (Map k a) where
  readsPrec precedence = readApplied precedence "fromList" fromList
