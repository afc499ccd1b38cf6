-- | "Data.IntMap", with values evaluated before they are stored. Only lazy evaluation tells them apart.
module Data.IntMap.Strict
  ( module Data.IntMap, adjust, adjustWithKey, alter, alterF, differenceWith, fromAscList, fromAscListWith,
    fromDistinctAscList, fromList, fromListWith, fromListWithKey, fromSet, insert, insertLookupWithKey, insertWith,
    insertWithKey, intersectionWith, intersectionWithKey, map, mapKeysWith, mapMaybe, mapMaybeWithKey, mapWithKey,
    mergeWithKey, singleton, traverseWithKey, unionWith, unionWithKey, unionsWith, update, updateLookupWithKey,
    updateWithKey
  )
where

import Data.Foldable as Foldable (foldl')
import Data.IntMap hiding
  ( adjust, adjustWithKey, alter, alterF, differenceWith, fromAscList, fromAscListWith, fromDistinctAscList,
    fromList, fromListWith, fromListWithKey, fromSet, insert, insertLookupWithKey, insertWith, insertWithKey,
    intersectionWith, intersectionWithKey, map, mapKeysWith, mapMaybe, mapMaybeWithKey, mapWithKey, mergeWithKey,
    singleton, traverseWithKey, unionWith, unionWithKey, unionsWith, update, updateLookupWithKey, updateWithKey
  )
import qualified Data.IntMap as Lazy
import Data.IntSet (IntSet)
import Lab.Gen
import Lab.Trie (alterWith, combine)
import Lab.Strict
import Prelude hiding (lookup, map)

singleton :: Key -> a -> IntMap a
singleton key !x = Lazy.singleton key x

{-# FUSE fromList fromGen #-}
fromList :: [(Key, a)] -> IntMap a
fromList pairs = fromGen (genFromList pairs)

{-# INLINE fromGen #-}
fromGen :: Gen (Key, a) -> IntMap a
fromGen pairs = Foldable.foldl' (\m (k, x) -> insert k x m) empty pairs

fromListWith :: (a -> a -> a) -> [(Key, a)] -> IntMap a
fromListWith f pairs = Foldable.foldl' (\m (k, x) -> insertWith f k x m) empty pairs

insert :: Key -> a -> IntMap a -> IntMap a
insert key !x m = Lazy.insert key x m

insertWith :: (a -> a -> a) -> Key -> a -> IntMap a -> IntMap a
insertWith f key new m = alterWith (\old -> Just $! maybe new (f new) old) key m

insertWithKey :: (Key -> a -> a -> a) -> Key -> a -> IntMap a -> IntMap a
insertWithKey f key new m = insertWith (f key) key new m

adjust :: (a -> a) -> Key -> IntMap a -> IntMap a
adjust f key m = Lazy.update (\x -> Just $! f x) key m

alter :: (Maybe a -> Maybe a) -> Key -> IntMap a -> IntMap a
alter f key m = alterWith (\old -> forceJust (f old)) key m

unionWith :: (a -> a -> a) -> IntMap a -> IntMap a -> IntMap a
unionWith f a b = combine (\_ x y -> Just $! f x y) id id a b

unionsWith :: Foldable f => (a -> a -> a) -> f (IntMap a) -> IntMap a
unionsWith f maps = Foldable.foldl' (unionWith f) empty maps

fromAscList :: [(Key, a)] -> IntMap a
fromAscList pairs = forceElements (Lazy.fromAscList pairs)

fromAscListWith :: (a -> a -> a) -> [(Key, a)] -> IntMap a
fromAscListWith f pairs = forceElements (Lazy.fromAscListWith f pairs)

fromDistinctAscList :: [(Key, a)] -> IntMap a
fromDistinctAscList pairs = forceElements (Lazy.fromDistinctAscList pairs)

fromListWithKey :: (Key -> a -> a -> a) -> [(Key, a)] -> IntMap a
fromListWithKey f pairs = Foldable.foldl' (\m (k, x) -> insertWithKey f k x m) empty pairs

fromSet :: (Key -> a) -> IntSet -> IntMap a
fromSet f set = forceElements (Lazy.fromSet f set)

insertLookupWithKey :: (Key -> a -> a -> a) -> Key -> a -> IntMap a -> (Maybe a, IntMap a)
insertLookupWithKey f key new m = (,) (lookup key m) $! insertWithKey f key new m

{-# INLINE adjustWithKey #-}
adjustWithKey :: (Key -> a -> a) -> Key -> IntMap a -> IntMap a
adjustWithKey f key m = adjust (f key) key m

{-# INLINE update #-}
update :: (a -> Maybe a) -> Key -> IntMap a -> IntMap a
update f key m = alter (>>= f) key m

{-# INLINE updateWithKey #-}
updateWithKey :: (Key -> a -> Maybe a) -> Key -> IntMap a -> IntMap a
updateWithKey f key m = update (f key) key m

updateLookupWithKey :: (Key -> a -> Maybe a) -> Key -> IntMap a -> (Maybe a, IntMap a)
updateLookupWithKey f key m = Lazy.updateLookupWithKey (\k x -> forceJust (f k x)) key m

{-# INLINE alterF #-}
alterF :: Functor f => (Maybe a -> f (Maybe a)) -> Key -> IntMap a -> f (IntMap a)
alterF f key m = Lazy.alterF (\old -> fmap forceJust (f old)) key m

{-# INLINE mergeWithKey #-}
mergeWithKey ::
  (Key -> a -> b -> Maybe c) -> (IntMap a -> IntMap c) -> (IntMap b -> IntMap c) -> IntMap a -> IntMap b -> IntMap c
mergeWithKey both onlyFirst onlySecond a b = combine (\k x y -> forceJust (both k x y)) onlyFirst onlySecond a b

unionWithKey :: (Key -> a -> a -> a) -> IntMap a -> IntMap a -> IntMap a
unionWithKey f a b = mergeWithKey (\k x y -> Just (f k x y)) id id a b

differenceWith :: (a -> b -> Maybe a) -> IntMap a -> IntMap b -> IntMap a
differenceWith f a b = mergeWithKey (\_ -> f) id (\_ -> empty) a b

intersectionWith :: (a -> b -> c) -> IntMap a -> IntMap b -> IntMap c
intersectionWith f a b = intersectionWithKey (\_ -> f) a b

intersectionWithKey :: (Key -> a -> b -> c) -> IntMap a -> IntMap b -> IntMap c
intersectionWithKey f a b = mergeWithKey (\k x y -> Just (f k x y)) (\_ -> empty) (\_ -> empty) a b

map :: (a -> b) -> IntMap a -> IntMap b
map f m = mapWithKey (\_ x -> f x) m

mapWithKey :: (Key -> a -> b) -> IntMap a -> IntMap b
mapWithKey f m = mapMaybeWithKey (\k x -> Just (f k x)) m

mapMaybe :: (a -> Maybe b) -> IntMap a -> IntMap b
mapMaybe f m = mapMaybeWithKey (\_ -> f) m

mapMaybeWithKey :: (Key -> a -> Maybe b) -> IntMap a -> IntMap b
mapMaybeWithKey f m = Lazy.mapMaybeWithKey (\k x -> forceJust (f k x)) m

mapKeysWith :: (a -> a -> a) -> (Key -> Key) -> IntMap a -> IntMap a
mapKeysWith merge f m = foldlWithKey' (\new k x -> insertWith merge (f k) x new) empty m

traverseWithKey :: Applicative f => (Key -> a -> f b) -> IntMap a -> f (IntMap b)
traverseWithKey f m = fmap forceElements (Lazy.traverseWithKey f m)
