-- | "Data.Map", with values evaluated before they are stored. Only lazy evaluation tells them apart.
module Data.Map.Strict
  ( module Data.Map, adjust, adjustWithKey, alter, alterF, differenceWith, fromAscList, fromAscListWith,
    fromDistinctAscList, fromList, fromListWith, fromListWithKey, fromSet, insert, insertLookupWithKey, insertWith,
    insertWithKey, intersectionWith, intersectionWithKey, map, mapKeysWith, mapMaybe, mapMaybeWithKey, mapWithKey,
    mergeWithKey, singleton, traverseWithKey, unionWith, unionWithKey, unionsWith, update, updateLookupWithKey,
    updateWithKey
  )
where

import Data.Foldable as Foldable (foldl')
import Data.Map hiding
  ( adjust, adjustWithKey, alter, alterF, differenceWith, fromAscList, fromAscListWith, fromDistinctAscList,
    fromList, fromListWith, fromListWithKey, fromSet, insert, insertLookupWithKey, insertWith, insertWithKey,
    intersectionWith, intersectionWithKey, map, mapKeysWith, mapMaybe, mapMaybeWithKey, mapWithKey, mergeWithKey,
    singleton, traverseWithKey, unionWith, unionWithKey, unionsWith, update, updateLookupWithKey, updateWithKey
  )
import qualified Data.Map as Lazy
import Lab.Search (Set, combine, insertBy)
import Lab.Strict
import Prelude hiding (lookup, map)

singleton :: k -> a -> Map k a
singleton key !x = Lazy.singleton key x

{-# INLINE fromList #-}
fromList :: Ord k => [(k, a)] -> Map k a
fromList pairs = forceElements (Lazy.fromList pairs)

{-# INLINABLE fromListWith #-}
fromListWith :: Ord k => (a -> a -> a) -> [(k, a)] -> Map k a
fromListWith f pairs = Foldable.foldl' (\m (k, x) -> insertWith f k x m) empty pairs

{-# INLINE insert #-}
insert :: Ord k => k -> a -> Map k a -> Map k a
insert key !x m = Lazy.insert key x m

{-# INLINABLE insertWith #-}
insertWith :: Ord k => (a -> a -> a) -> k -> a -> Map k a -> Map k a
insertWith f key !new m = insertBy (\old -> Just $! f new old) key new m

{-# INLINE insertWithKey #-}
insertWithKey :: Ord k => (k -> a -> a -> a) -> k -> a -> Map k a -> Map k a
insertWithKey f key new m = insertWith (f key) key new m

{-# INLINE adjust #-}
adjust :: Ord k => (a -> a) -> k -> Map k a -> Map k a
adjust f key m = Lazy.update (\x -> Just $! f x) key m

{-# INLINE alter #-}
alter :: Ord k => (Maybe a -> Maybe a) -> k -> Map k a -> Map k a
alter f key m = Lazy.alter (\old -> forceJust (f old)) key m

{-# INLINABLE unionWith #-}
unionWith :: Ord k => (a -> a -> a) -> Map k a -> Map k a -> Map k a
unionWith f a b = combine (\_ x y -> Just $! f x y) id id a b

{-# INLINABLE unionsWith #-}
unionsWith :: (Foldable f, Ord k) => (a -> a -> a) -> f (Map k a) -> Map k a
unionsWith f maps = Foldable.foldl' (unionWith f) empty maps

fromAscList :: Eq k => [(k, a)] -> Map k a
fromAscList pairs = forceElements (Lazy.fromAscList pairs)

fromAscListWith :: Eq k => (a -> a -> a) -> [(k, a)] -> Map k a
fromAscListWith f pairs = forceElements (Lazy.fromAscListWith f pairs)

fromDistinctAscList :: [(k, a)] -> Map k a
fromDistinctAscList pairs = forceElements (Lazy.fromDistinctAscList pairs)

fromListWithKey :: Ord k => (k -> a -> a -> a) -> [(k, a)] -> Map k a
fromListWithKey f pairs = Foldable.foldl' (\m (k, x) -> insertWithKey f k x m) empty pairs

fromSet :: (k -> a) -> Set k -> Map k a
fromSet f set = forceElements (Lazy.fromSet f set)

insertLookupWithKey :: Ord k => (k -> a -> a -> a) -> k -> a -> Map k a -> (Maybe a, Map k a)
insertLookupWithKey f key new m = (,) (lookup key m) $! insertWithKey f key new m

{-# INLINE adjustWithKey #-}
adjustWithKey :: Ord k => (k -> a -> a) -> k -> Map k a -> Map k a
adjustWithKey f key m = adjust (f key) key m

{-# INLINE update #-}
update :: Ord k => (a -> Maybe a) -> k -> Map k a -> Map k a
update f key m = alter (>>= f) key m

{-# INLINE updateWithKey #-}
updateWithKey :: Ord k => (k -> a -> Maybe a) -> k -> Map k a -> Map k a
updateWithKey f key m = update (f key) key m

updateLookupWithKey :: Ord k => (k -> a -> Maybe a) -> k -> Map k a -> (Maybe a, Map k a)
updateLookupWithKey f key m = Lazy.updateLookupWithKey (\k x -> forceJust (f k x)) key m

{-# INLINE alterF #-}
alterF :: (Ord k, Functor f) => (Maybe a -> f (Maybe a)) -> k -> Map k a -> f (Map k a)
alterF f key m = Lazy.alterF (\old -> fmap forceJust (f old)) key m

{-# INLINE mergeWithKey #-}
mergeWithKey ::
  Ord k => (k -> a -> b -> Maybe c) -> (Map k a -> Map k c) -> (Map k b -> Map k c) -> Map k a -> Map k b -> Map k c
mergeWithKey both onlyFirst onlySecond a b = combine (\k x y -> forceJust (both k x y)) onlyFirst onlySecond a b

unionWithKey :: Ord k => (k -> a -> a -> a) -> Map k a -> Map k a -> Map k a
unionWithKey f a b = mergeWithKey (\k x y -> Just (f k x y)) id id a b

differenceWith :: Ord k => (a -> b -> Maybe a) -> Map k a -> Map k b -> Map k a
differenceWith f a b = mergeWithKey (\_ -> f) id (\_ -> empty) a b

intersectionWith :: Ord k => (a -> b -> c) -> Map k a -> Map k b -> Map k c
intersectionWith f a b = intersectionWithKey (\_ -> f) a b

intersectionWithKey :: Ord k => (k -> a -> b -> c) -> Map k a -> Map k b -> Map k c
intersectionWithKey f a b = mergeWithKey (\k x y -> Just (f k x y)) (\_ -> empty) (\_ -> empty) a b

map :: (a -> b) -> Map k a -> Map k b
map f m = mapWithKey (\_ x -> f x) m

mapWithKey :: (k -> a -> b) -> Map k a -> Map k b
mapWithKey f m = forceElements (Lazy.mapWithKey f m)

mapMaybe :: (a -> Maybe b) -> Map k a -> Map k b
mapMaybe f m = mapMaybeWithKey (\_ -> f) m

mapMaybeWithKey :: (k -> a -> Maybe b) -> Map k a -> Map k b
mapMaybeWithKey f m = Lazy.mapMaybeWithKey (\k x -> forceJust (f k x)) m

mapKeysWith :: Ord j => (a -> a -> a) -> (k -> j) -> Map k a -> Map j a
mapKeysWith merge f m = foldlWithKey' (\new k x -> insertWith merge (f k) x new) empty m

traverseWithKey :: Applicative f => (k -> a -> f b) -> Map k a -> f (Map k b)
traverseWithKey f m = fmap forceElements (Lazy.traverseWithKey f m)
