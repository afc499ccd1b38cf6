module MergeSort (mergeSort) where

mergeSort :: Ord a => [a] -> [a]
mergeSort xs = mergeAll [[x] | x <- xs]

mergeAll :: Ord a => [[a]] -> [a]
mergeAll [] = []
mergeAll [run] = run
mergeAll runs = mergeAll (mergePairs runs)

mergePairs :: Ord a => [[a]] -> [[a]]
mergePairs (first : second : rest) = merge first second : mergePairs rest
mergePairs runs = runs

merge :: Ord a => [a] -> [a] -> [a]
merge [] ys = ys
merge xs [] = xs
merge left@(x : xs) right@(y : ys)
  | x <= y = x : merge xs right
  | otherwise = y : merge left ys
