{-# LANGUAGE BangPatterns #-}
module Ranks (select, extremes, peaks, histogram, inversions) where

-- | The element that would stand at an index if the list were sorted.
select :: Ord a => Int -> [a] -> Maybe a
select _ [] = Nothing
select k (pivot : rest)
  | k < count = select k below
  | k == count = Just pivot
  | otherwise = select (k - count - 1) (filter (>= pivot) rest)
  where
    below = filter (< pivot) rest
    count = length below

extremes :: Ord a => a -> a -> [a] -> (a, a)
extremes !low !high [] = (low, high)
extremes !low !high (x : xs) = extremes (min low x) (max high x) xs

peaks :: Ord a => [a] -> Int
peaks (x : rest@(y : z : _)) = fromEnum (x < y && y > z) + peaks rest
peaks _ = 0

-- | How many values fall under each of some rising limits, and over the last.
histogram :: Ord a => [a] -> [a] -> [Int]
histogram [] xs = [length xs]
histogram (limit : limits) xs = length (filter (< limit) xs) : histogram limits (filter (>= limit) xs)

inversions :: Ord a => [a] -> Int
inversions [] = 0
inversions (x : xs) = length (filter (< x) xs) + inversions xs
