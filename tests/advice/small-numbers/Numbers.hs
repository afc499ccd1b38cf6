{-# LANGUAGE BangPatterns #-}
module Numbers (collatz, euclid, digitSum) where

collatz :: Integral a => Int -> a -> Int
collatz !steps n
  | n <= 1 = steps
  | n `rem` 2 == 0 = collatz (steps + 1) (n `quot` 2)
  | otherwise = collatz (steps + 1) (3 * n + 1)

euclid :: Integral a => a -> a -> a
euclid a 0 = a
euclid a b = euclid b (a `rem` b)

digitSum :: Integral a => a -> a
digitSum 0 = 0
digitSum n = n `rem` 10 + digitSum (n `quot` 10)
