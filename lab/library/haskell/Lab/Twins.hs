{-# LANGUAGE NoImplicitPrelude #-}

-- | The twins over generators of the functions in "Lab.List".
--
-- Each stops as early as it can: under strict evaluation, one element too many may be the one that
-- fails, or that never comes.
module Lab.Twins where

import Lab.Base
import Lab.Eq
import Lab.Error
import Lab.Gen
import Lab.Num

{-# INLINE iterateGen #-}
iterateGen :: (a -> a) -> a -> Gen a
iterateGen f first = Gen (\step _ start ->
  let go x s = step x s (\s' -> go (f x) s')
   in go first start)

{-# INLINE repeatGen #-}
repeatGen :: a -> Gen a
repeatGen x = Gen (\step _ start ->
  let go s = step x s go
   in go start)

{-# INLINE cycleGen #-}
cycleGen :: [a] -> Gen a
cycleGen list = Gen (\step _ start ->
  let go [] s = go list s
      go (x : xs) s = step x s (\s' -> go xs s')
   in case list of
        [] -> emptyList "cycle"
        _ -> go list start)

{-# INLINE replicateGen #-}
replicateGen :: Int -> a -> Gen a
replicateGen count x = Gen (\step done start ->
  let go !n s = if n <= 0 then done s else step x s (\s' -> go (n - 1) s')
   in go count start)

{-# INLINE unfoldrGen #-}
unfoldrGen :: (b -> Maybe (a, b)) -> b -> Gen a
unfoldrGen f first = Gen (\step done start ->
  let go seed s = case f seed of
        Nothing -> done s
        Just (x, seed') -> step x s (\s' -> go seed' s')
   in go first start)

{-# INLINE filterGen #-}
filterGen :: (a -> Bool) -> Gen a -> Gen a
filterGen keep gen = Gen (\step done start ->
  runGen gen (\x s next -> if keep x then step x s next else next s) done start)

{-# INLINE takeGen #-}
takeGen :: Int -> Gen a -> Gen a
takeGen count gen = Gen (\step done start ->
  let each x (Beside n s) next =
        step x s (\s' -> if n == 1 then done s' else next (Beside (n - 1) s'))
   in if count <= 0 then done start else runGen gen each (\(Beside _ s) -> done s) (Beside count start))

{-# INLINE takeWhileGen #-}
takeWhileGen :: (a -> Bool) -> Gen a -> Gen a
takeWhileGen keep gen = Gen (\step done start ->
  runGen gen (\x s next -> if keep x then step x s next else done s) done start)

{-# INLINE dropGen #-}
dropGen :: Int -> Gen a -> Gen a
dropGen count gen = Gen (\step done start ->
  let each x (Beside n s) next =
        if n > 0 then next (Beside (n - 1) s) else step x s (\s' -> next (Beside n s'))
   in runGen gen each (\(Beside _ s) -> done s) (Beside count start))

{-# INLINE dropWhileGen #-}
dropWhileGen :: (a -> Bool) -> Gen a -> Gen a
dropWhileGen skip gen = Gen (\step done start ->
  let each x (Beside skipping s) next =
        if skipping && skip x then next (Beside True s) else step x s (\s' -> next (Beside False s'))
   in runGen gen each (\(Beside _ s) -> done s) (Beside True start))

{-# INLINE tailGen #-}
tailGen :: Gen a -> Gen a
tailGen gen = Gen (\step done start ->
  let each x (Beside begun s) next =
        if begun then step x s (\s' -> next (Beside True s')) else next (Beside True s)
      finish (Beside begun s) = if begun then done s else emptyList "tail"
   in runGen gen each finish (Beside False start))

{-# INLINE scanlGen #-}
scanlGen :: (b -> a -> b) -> b -> Gen a -> Gen b
scanlGen f first gen = Gen (\step done start ->
  let each x (Beside total s) next =
        let total' = f total x in step total' s (\s' -> next (Beside total' s'))
   in step first start (\s -> runGen gen each (\(Beside _ s') -> done s') (Beside first s)))

{-# INLINE zipWithLeftGen #-}
zipWithLeftGen :: (a -> b -> c) -> Gen a -> [b] -> Gen c
zipWithLeftGen f gen list = Gen (\step done start ->
  let each _ (Beside [] s) _ = done s
      each x (Beside (y : ys) s) next =
        step (f x y) s (\s' -> case ys of { [] -> done s'; _ -> next (Beside ys s') })
   in case list of
        [] -> done start
        _ -> runGen gen each (\(Beside _ s) -> done s) (Beside list start))

{-# INLINE zipWithRightGen #-}
zipWithRightGen :: (a -> b -> c) -> [a] -> Gen b -> Gen c
zipWithRightGen f list gen = zipWithLeftGen (\y x -> f x y) gen list

{-# INLINE zipLeftGen #-}
zipLeftGen :: Gen a -> [b] -> Gen (a, b)
zipLeftGen gen list = zipWithLeftGen (\x y -> (x, y)) gen list

{-# INLINE zipRightGen #-}
zipRightGen :: [a] -> Gen b -> Gen (a, b)
zipRightGen list gen = zipWithRightGen (\x y -> (x, y)) list gen

{-# INLINE zipWith3LeftGen #-}
zipWith3LeftGen :: (a -> b -> c -> d) -> Gen a -> [b] -> [c] -> Gen d
zipWith3LeftGen f gen ys zs = zipWithLeftGen (\(x, y) z -> f x y z) (zipLeftGen gen ys) zs

{-# INLINE zip3LeftGen #-}
zip3LeftGen :: Gen a -> [b] -> [c] -> Gen (a, b, c)
zip3LeftGen gen ys zs = zipWith3LeftGen (\x y z -> (x, y, z)) gen ys zs

{-# INLINE headGen #-}
headGen :: Gen a -> a
headGen gen = runGen gen (\x _ _ -> x) (\_ -> emptyList "head") ()

{-# INLINE lastGen #-}
lastGen :: Gen a -> a
lastGen gen = runGen gen (\x _ next -> next (Just x)) (\seen -> fromMaybe (emptyList "last") seen) Nothing

{-# INLINE indexGen #-}
indexGen :: Gen a -> Int -> a
indexGen gen index
  | index < 0 = negativeIndex ()
  | otherwise = runGen gen (\x n next -> if n == 0 then x else next (n - 1)) (\_ -> indexTooLarge ()) index

{-# NOINLINE negativeIndex #-}
negativeIndex :: () -> a
negativeIndex _ = error "Prelude.!!: negative index"

{-# NOINLINE indexTooLarge #-}
indexTooLarge :: () -> a
indexTooLarge _ = error "Prelude.!!: index too large"
