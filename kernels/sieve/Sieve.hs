module Sieve (primesFrom) where

-- | The numbers from a start that no earlier one of them divides.
primesFrom :: Integral a => a -> [a]
primesFrom start = sift (iterate (+ 1) start)

sift :: Integral a => [a] -> [a]
sift [] = []
sift (p : rest) = p : sift [k | k <- rest, k `rem` p /= 0]
