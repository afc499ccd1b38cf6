module Sorted (mergeSort, common, runLengths) where

merge :: Ord a => [a] -> [a] -> [a]
merge [] ys = ys
merge xs [] = xs
merge (x : xs) (y : ys)
  | x <= y = x : merge xs (y : ys)
  | otherwise = y : merge (x : xs) ys
{-# SPECIALIZE merge :: String -> String -> String #-}

mergeSort :: Ord a => [a] -> [a]
mergeSort [] = []
mergeSort [x] = [x]
mergeSort xs = merge (mergeSort front) (mergeSort back)
  where
    (front, back) = splitAt (length xs `div` 2) xs

-- | The elements that two sorted lists share.
common :: Ord a => [a] -> [a] -> [a]
common (x : xs) (y : ys) = case compare x y of
  LT -> common xs (y : ys)
  GT -> common (x : xs) ys
  EQ -> x : common xs ys
common _ _ = []

runLengths :: Eq a => [a] -> [Int]
runLengths [] = []
runLengths (x : xs) = 1 + length same : runLengths rest
  where
    (same, rest) = span (== x) xs
