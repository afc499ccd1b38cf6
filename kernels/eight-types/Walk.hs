{-# LANGUAGE BangPatterns #-}
module Walk (walk) where

-- | A recurrence on the last four values, modulo 10007. No value is negative or
-- needs more than 15 bits, so every numeric type gives the same answer.
walk :: (Ord a, Num a) => Int -> a
walk = go 1 2 3 4
  where
    go !a !b !c !d steps
      | steps <= (0 :: Int) = d
      | otherwise = go b c d (wrap (wrap (a + c) + wrap (b + d))) (steps - 1)
    wrap x = if x >= 10007 then x - 10007 else x
