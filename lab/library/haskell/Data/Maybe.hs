-- | Optional values.
module Data.Maybe
  ( Maybe (..), maybe, isJust, isNothing, fromJust, fromMaybe, listToMaybe, maybeToList, catMaybes, mapMaybe
  )
where

import Lab.Base
import Lab.Gen

isJust :: Maybe a -> Bool
isJust m = maybe False (\_ -> True) m

isNothing :: Maybe a -> Bool
isNothing m = not (isJust m)

fromJust :: Maybe a -> a
fromJust m = fromMaybe (error "Maybe.fromJust: Nothing") m

maybeToList :: Maybe a -> [a]
maybeToList m = maybe [] (\x -> [x]) m

{-# FUSE listToMaybe listToMaybeGen #-}
listToMaybe :: [a] -> Maybe a
listToMaybe [] = Nothing
listToMaybe (x : _) = Just x

{-# INLINE listToMaybeGen #-}
listToMaybeGen :: Gen a -> Maybe a
listToMaybeGen gen = runGen gen (\x _ _ -> Just x) (\_ -> Nothing) ()

{-# FUSE catMaybes catMaybesGen #-}
catMaybes :: [Maybe a] -> [a]
catMaybes list = mapMaybe id list

{-# INLINE catMaybesGen #-}
catMaybesGen :: Gen (Maybe a) -> Gen a
catMaybesGen gen = mapMaybeGen id gen

{-# FUSE mapMaybe mapMaybeGen #-}
mapMaybe :: (a -> Maybe b) -> [a] -> [b]
mapMaybe f list = go list
  where
    go [] = []
    go (x : xs) = case f x of
      Nothing -> go xs
      Just y -> y : go xs

{-# INLINE mapMaybeGen #-}
mapMaybeGen :: (a -> Maybe b) -> Gen a -> Gen b
mapMaybeGen f gen = Gen (\step done start ->
  runGen gen (\x s next -> maybe (next s) (\y -> step y s next) (f x)) done start)
