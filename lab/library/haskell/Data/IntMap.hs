-- | Finite maps with keys of type Int. Import it qualified.
module Data.IntMap
  ( IntMap, Key, empty, singleton, null, size,
    fromList, fromListWith, fromListWithKey, fromAscList, fromAscListWith, fromDistinctAscList, fromSet,
    insert, insertWith, insertWithKey, delete, adjust, adjustWithKey, update, updateWithKey, alter,
    lookup, (!?), (!), findWithDefault, member, notMember, lookupLT, lookupGT, lookupLE, lookupGE,
    union, unionWith, unionWithKey, unions, unionsWith, difference, (\\), differenceWith,
    intersection, intersectionWith, intersectionWithKey, disjoint, isSubmapOf, isSubmapOfBy,
    map, mapWithKey, traverseWithKey, mapAccum, mapAccumWithKey, mapKeys, mapKeysWith, mapKeysMonotonic,
    foldr, foldl, foldr', foldl', foldrWithKey, foldlWithKey, foldrWithKey', foldlWithKey', foldMapWithKey,
    elems, keys, assocs, keysSet, toList, toAscList, toDescList,
    filter, filterWithKey, restrictKeys, withoutKeys, partition, partitionWithKey, mapMaybe, mapMaybeWithKey,
    split, splitLookup, lookupMin, lookupMax, findMin, findMax, deleteMin, deleteMax, deleteFindMin, deleteFindMax,
    minView, maxView, minViewWithKey, maxViewWithKey,
    fromAscListWithKey, updateLookupWithKey, differenceWithKey, mergeWithKey, isProperSubmapOf,
    traverseMaybeWithKey, mapAccumRWithKey, updateMin, updateMax, compose,
    alterF, insertLookupWithKey, mapEither, mapEitherWithKey
  )
where

import Data.IntSet (IntSet, Key)
import qualified Data.IntSet as IntSet
import qualified Data.List as List
import Data.Maybe (fromMaybe, isJust)
import Lab.Gen
import Lab.Read (readApplied)
import Lab.Trie
import Prelude hiding (filter, foldl, foldr, lookup, map, null)

infixl 9 !, !?, \\

empty :: IntMap a
empty = Nil

singleton :: Key -> a -> IntMap a
singleton key x = Leaf key x

null :: IntMap a -> Bool
null m = List.null m

size :: IntMap a -> Int
size m = length m

{-# FUSE fromList fromGen #-}
fromList, fromAscList, fromDistinctAscList :: [(Key, a)] -> IntMap a
fromList pairs = fromGen (genFromList pairs)
fromAscList pairs = fromList pairs
fromDistinctAscList pairs = fromList pairs

{-# INLINE fromGen #-}
fromGen :: Gen (Key, a) -> IntMap a
fromGen pairs = List.foldl' (\m (k, x) -> insert k x m) Nil pairs

fromListWith, fromAscListWith :: (a -> a -> a) -> [(Key, a)] -> IntMap a
fromListWith f pairs = fromListWithKey (\_ -> f) pairs
fromAscListWith f pairs = fromListWith f pairs

fromListWithKey :: (Key -> a -> a -> a) -> [(Key, a)] -> IntMap a
fromListWithKey f pairs = List.foldl' (\m (k, x) -> insertWith (f k) k x m) Nil pairs

fromSet :: (Key -> a) -> IntSet -> IntMap a
fromSet f set = IntSet.foldl' (\m k -> insert k (f k) m) Nil set

keysSet :: IntMap a -> IntSet
keysSet m = foldlWithKey' (\set k _ -> IntSet.insert k set) IntSet.empty m

insert :: Key -> a -> IntMap a -> IntMap a
insert key x m = alterWith (\_ -> Just x) key m

insertWith :: (a -> a -> a) -> Key -> a -> IntMap a -> IntMap a
insertWith f key new m = alterWith (maybe (Just new) (\old -> Just (f new old))) key m

insertWithKey :: (Key -> a -> a -> a) -> Key -> a -> IntMap a -> IntMap a
insertWithKey f key new m = insertWith (f key) key new m

delete :: Key -> IntMap a -> IntMap a
delete key m = alterWith (\_ -> Nothing) key m

adjust :: (a -> a) -> Key -> IntMap a -> IntMap a
adjust f key m = alterWith (fmap f) key m

adjustWithKey :: (Key -> a -> a) -> Key -> IntMap a -> IntMap a
adjustWithKey f key m = adjust (f key) key m

update :: (a -> Maybe a) -> Key -> IntMap a -> IntMap a
update f key m = alterWith (>>= f) key m

updateWithKey :: (Key -> a -> Maybe a) -> Key -> IntMap a -> IntMap a
updateWithKey f key m = update (f key) key m

alter :: (Maybe a -> Maybe a) -> Key -> IntMap a -> IntMap a
alter f key m = alterWith f key m

(!?) :: IntMap a -> Key -> Maybe a
m !? key = lookup key m

(!) :: IntMap a -> Key -> a
m ! key = fromMaybe (missingKey key) (lookup key m)

{-# NOINLINE missingKey #-}
missingKey :: Key -> a
missingKey key = error ("IntMap.!: key " ++ show key ++ " is not an element of the map")

{-# BRANCH findWithDefault #-}
findWithDefault :: a -> Key -> IntMap a -> a
findWithDefault fallback key m = fromMaybe fallback (lookup key m)

member, notMember :: Key -> IntMap a -> Bool
member key m = isJust (lookup key m)
notMember key m = not (member key m)

lookupLT, lookupGT :: Key -> IntMap a -> Maybe (Key, a)
lookupLT key m = if key == minBound then Nothing else lookupLE (key - 1) m
lookupGT key m = if key == maxBound then Nothing else lookupGE (key + 1) m

unionWith :: (a -> a -> a) -> IntMap a -> IntMap a -> IntMap a
unionWith f a b = unionWithKey (\_ x y -> f x y) a b

unionWithKey :: (Key -> a -> a -> a) -> IntMap a -> IntMap a -> IntMap a
unionWithKey f a b = combine (\k x y -> Just (f k x y)) id id a b

unions :: Foldable f => f (IntMap a) -> IntMap a
unions maps = List.foldl' union Nil maps

unionsWith :: Foldable f => (a -> a -> a) -> f (IntMap a) -> IntMap a
unionsWith f maps = List.foldl' (unionWith f) Nil maps

difference, (\\) :: IntMap a -> IntMap b -> IntMap a
difference a b = differenceWith (\_ _ -> Nothing) a b
a \\ b = difference a b

differenceWith :: (a -> b -> Maybe a) -> IntMap a -> IntMap b -> IntMap a
differenceWith f a b = combine (\_ x y -> f x y) id (\_ -> Nil) a b

intersection :: IntMap a -> IntMap b -> IntMap a
intersection a b = combine (\_ x _ -> Just x) (\_ -> Nil) (\_ -> Nil) a b

intersectionWith :: (a -> b -> c) -> IntMap a -> IntMap b -> IntMap c
intersectionWith f a b = intersectionWithKey (\_ x y -> f x y) a b

intersectionWithKey :: (Key -> a -> b -> c) -> IntMap a -> IntMap b -> IntMap c
intersectionWithKey f a b = combine (\k x y -> Just (f k x y)) (\_ -> Nil) (\_ -> Nil) a b

disjoint :: IntMap a -> IntMap b -> Bool
disjoint a b = null (intersection a b)

isSubmapOf :: Eq a => IntMap a -> IntMap a -> Bool
isSubmapOf a b = isSubmapOfBy (==) a b

isSubmapOfBy :: (a -> b -> Bool) -> IntMap a -> IntMap b -> Bool
isSubmapOfBy same a b = all (\(k, x) -> maybe False (same x) (lookup k b)) (assocsGen a)

restrictKeys, withoutKeys :: IntMap a -> IntSet -> IntMap a
restrictKeys m wanted = intersection m (fromSet (\_ -> ()) wanted)
withoutKeys m unwanted = difference m (fromSet (\_ -> ()) unwanted)

map :: (a -> b) -> IntMap a -> IntMap b
map f m = fmap f m

mapWithKey :: (Key -> a -> b) -> IntMap a -> IntMap b
mapWithKey f m = mapMaybeWithKey (\k x -> Just (f k x)) m

mapAccum :: (s -> a -> (s, b)) -> s -> IntMap a -> (s, IntMap b)
mapAccum f start m = List.mapAccumL f start m

mapAccumWithKey :: (s -> Key -> a -> (s, b)) -> s -> IntMap a -> (s, IntMap b)
mapAccumWithKey f start m = mapAccum (\s (k, x) -> f s k x) start (mapWithKey (,) m)

mapKeys, mapKeysMonotonic :: (Key -> Key) -> IntMap a -> IntMap a
mapKeys f m = foldlWithKey' (\new k x -> insert (f k) x new) Nil m
mapKeysMonotonic f m = mapKeys f m

mapKeysWith :: (a -> a -> a) -> (Key -> Key) -> IntMap a -> IntMap a
mapKeysWith merge f m = foldlWithKey' (\new k x -> insertWith merge (f k) x new) Nil m

foldr, foldr' :: (a -> b -> b) -> b -> IntMap a -> b
foldr f end m = List.foldr f end m
foldr' f end m = foldrWithKey' (\_ x later -> f x later) end m

foldrWithKey' :: (Key -> a -> b -> b) -> b -> IntMap a -> b
foldrWithKey' f end m = foldrWithKey (\k x !later -> f k x later) end m

foldl, foldl' :: (b -> a -> b) -> b -> IntMap a -> b
foldl f start m = List.foldl f start m
foldl' f start m = List.foldl' f start m

elems :: IntMap a -> [a]
elems m = foldr (:) [] m

keys :: IntMap a -> [Key]
keys m = foldrWithKey (\k _ rest -> k : rest) [] m

{-# FUSE toList assocsGen #-}
{-# FUSE toAscList assocsGen #-}
toList, toAscList, toDescList :: IntMap a -> [(Key, a)]
toList m = assocs m
toAscList m = assocs m
toDescList m = foldlWithKey (\rest k x -> (k, x) : rest) [] m

filter :: (a -> Bool) -> IntMap a -> IntMap a
filter keep m = filterWithKey (\_ x -> keep x) m

filterWithKey :: (Key -> a -> Bool) -> IntMap a -> IntMap a
filterWithKey keep m = mapMaybeWithKey (\k x -> if keep k x then Just x else Nothing) m

partition :: (a -> Bool) -> IntMap a -> (IntMap a, IntMap a)
partition test m = partitionWithKey (\_ x -> test x) m

partitionWithKey :: (Key -> a -> Bool) -> IntMap a -> (IntMap a, IntMap a)
partitionWithKey test m = let passed = filterWithKey test m in (passed, difference m passed)

mapMaybe :: (a -> Maybe b) -> IntMap a -> IntMap b
mapMaybe f m = mapMaybeWithKey (\_ x -> f x) m

split :: Key -> IntMap a -> (IntMap a, IntMap a)
split key m = case splitLookup key m of (below, _, above) -> (below, above)

findMin, findMax :: IntMap a -> (Key, a)
findMin m = fromMaybe (error "findMin: empty map has no minimal element") (lookupMin m)
findMax m = fromMaybe (error "findMax: empty map has no maximal element") (lookupMax m)

deleteMin, deleteMax :: IntMap a -> IntMap a
deleteMin m = maybe Nil snd (minViewWithKey m)
deleteMax m = maybe Nil snd (maxViewWithKey m)

deleteFindMin, deleteFindMax :: IntMap a -> ((Key, a), IntMap a)
deleteFindMin m = (findMin m, deleteMin m)
deleteFindMax m = (findMax m, deleteMax m)

minView, maxView :: IntMap a -> Maybe (a, IntMap a)
minView m = fmap (\(k, x) -> (x, delete k m)) (lookupMin m)
maxView m = fmap (\(k, x) -> (x, delete k m)) (lookupMax m)

minViewWithKey, maxViewWithKey :: IntMap a -> Maybe ((Key, a), IntMap a)
minViewWithKey m = fmap (\entry -> (entry, delete (fst entry) m)) (lookupMin m)
maxViewWithKey m = fmap (\entry -> (entry, delete (fst entry) m)) (lookupMax m)

fromAscListWithKey :: (Key -> a -> a -> a) -> [(Key, a)] -> IntMap a
fromAscListWithKey f pairs = fromListWithKey f pairs

-- | Gives the old value.
updateLookupWithKey :: (Key -> a -> Maybe a) -> Key -> IntMap a -> (Maybe a, IntMap a)
updateLookupWithKey f key m = case lookup key m of
  Nothing -> (Nothing, m)
  Just old -> let new = f key old in (Just old, update (\_ -> new) key m)

differenceWithKey :: (Key -> a -> b -> Maybe a) -> IntMap a -> IntMap b -> IntMap a
differenceWithKey f a b = mergeWithKey f id (\_ -> empty) a b

{-# INLINE mergeWithKey #-}
mergeWithKey ::
  (Key -> a -> b -> Maybe c) -> (IntMap a -> IntMap c) -> (IntMap b -> IntMap c) -> IntMap a -> IntMap b -> IntMap c
mergeWithKey both onlyFirst onlySecond a b = combine both onlyFirst onlySecond a b

isProperSubmapOf :: Eq a => IntMap a -> IntMap a -> Bool
isProperSubmapOf a b = size a < size b && isSubmapOf a b

traverseMaybeWithKey :: Applicative f => (Key -> a -> f (Maybe b)) -> IntMap a -> f (IntMap b)
traverseMaybeWithKey f m = mapMaybe id <$> traverseWithKey f m

mapAccumRWithKey :: (s -> Key -> a -> (s, b)) -> s -> IntMap a -> (s, IntMap b)
mapAccumRWithKey f start m = List.mapAccumR (\s (k, x) -> f s k x) start (mapWithKey (,) m)

updateMin, updateMax :: (a -> Maybe a) -> IntMap a -> IntMap a
updateMin f m = maybe m (\(key, _) -> update f key m) (lookupMin m)
updateMax f m = maybe m (\(key, _) -> update f key m) (lookupMax m)

compose :: IntMap c -> IntMap Key -> IntMap c
compose second first = mapMaybe (second !?) first

mapEither :: (a -> Either b c) -> IntMap a -> (IntMap b, IntMap c)
mapEither f m = mapEitherWithKey (\_ x -> f x) m

mapEitherWithKey :: (Key -> a -> Either b c) -> IntMap a -> (IntMap b, IntMap c)
mapEitherWithKey f m = (mapMaybe (either Just (\_ -> Nothing)) sorted, mapMaybe (either (\_ -> Nothing) Just) sorted)
  where
    sorted = mapWithKey f m

{-# INLINE alterF #-}
alterF :: Functor f => (Maybe a -> f (Maybe a)) -> Key -> IntMap a -> f (IntMap a)
alterF f key m = fmap (\new -> alter (\_ -> new) key m) (f (lookup key m))

{-# INLINE insertLookupWithKey #-}
insertLookupWithKey :: (Key -> a -> a -> a) -> Key -> a -> IntMap a -> (Maybe a, IntMap a)
insertLookupWithKey f key new m = (lookup key m, insertWithKey f key new m)

instance Read a => Read (IntMap a) where
  readsPrec precedence = readApplied precedence "fromList" fromList
