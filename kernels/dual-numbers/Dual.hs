{-# LANGUAGE BangPatterns #-}
module Dual (Dual, constant, newton) where

-- | A value and its derivative.
data Dual a = Dual !a !a

constant :: Num a => a -> Dual a
constant x = Dual x 0

instance Num a => Num (Dual a) where
  Dual x dx + Dual y dy = Dual (x + y) (dx + dy)
  Dual x dx - Dual y dy = Dual (x - y) (dx - dy)
  Dual x dx * Dual y dy = Dual (x * y) (x * dy + dx * y)
  abs (Dual x dx) = Dual (abs x) (dx * signum x)
  signum (Dual x _) = constant (signum x)
  fromInteger k = constant (fromInteger k)

-- | Improves a guess at a root of f a given number of times.
newton :: Fractional a => (Dual a -> Dual a) -> Int -> a -> a
newton _ 0 !x = x
newton f steps x = case f (Dual x 1) of
  Dual y dy -> newton f (steps - 1) (x - y / dy)
