{-# LANGUAGE BangPatterns #-}
module Trend (trend) where

-- | How often a series stays level, and how often it rises, in its first n steps.
trend :: Ord a => (Int -> a) -> Int -> (Int, Int)
trend series n = go 0 0 (series 0) 1
  where
    go !level !rises !previous k
      | k > n = (level, rises)
      | previous == current = go (level + 1) rises current (k + 1)
      | previous < current = go level (rises + 1) current (k + 1)
      | otherwise = go level rises current (k + 1)
      where
        current = series k
