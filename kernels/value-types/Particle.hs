{-# LANGUAGE BangPatterns #-}
module Particle (Particle (..), simulate) where

class Particle p where
  step :: p -> p
  energy :: p -> Int

  -- | No instance overrides this default.
  excited :: p -> Bool
  excited p = energy p `rem` 8 < 3

-- | How many of a particle's first states are excited.
simulate :: Particle p => Int -> p -> Int
simulate = go 0
  where
    go :: Particle p => Int -> Int -> p -> Int
    go !count steps !p
      | steps <= 0 = count
      | excited p = go (count + 1) (steps - 1) (step p)
      | otherwise = go count (steps - 1) (step p)
