module Main (main, kernel) where

import SearchTree
import Sorted

keys :: Int -> [Int]
keys n = [(k * k * 7919 + k * 104729) `rem` 10007 | k <- [1 .. n]]

-- | Counts that a tree and a sorted list of the same keys give.
audit :: Ord a => [a] -> Int
audit [] = 0
audit xs@(first : _) = length shared + sum (runLengths sorted) + fromEnum (member first pruned)
  where
    sorted = mergeSort xs
    pruned = delete first (insertAll xs Leaf)
    shared = common sorted (between first (last sorted) pruned)

kernel :: Int -> (Int, Int, [Int])
kernel n = (size index, length (filter (`member` index) [1 .. 2 * n]), audits)
  where
    index = insertAll (keys n) Leaf
    few = keys (4 + n `rem` 2)
    audits =
      [ audit few
      , audit (map show few)
      , audit [toEnum (97 + k `rem` 26) :: Char | k <- few]
      , audit [fromIntegral k / 8 :: Double | k <- few]
      , audit [k `quotRem` 100 | k <- few]
      ]

main :: IO ()
main = print (kernel 2500)
