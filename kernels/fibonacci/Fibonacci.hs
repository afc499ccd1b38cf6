module Fibonacci (fibonacci) where

fibonacci :: (Ord a, Num a) => a -> a
fibonacci n
  | n < 2 = n
  | otherwise = fibonacci (n - 1) + fibonacci (n - 2)
