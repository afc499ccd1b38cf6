module Main (main, kernel) where

import Data.List (foldl')
import MergeSort (mergeSort)

scatter :: Int -> Int
scatter k = (k * k * 7919 + k) `rem` 1000003

-- | Sorts n numbers, and gives a checksum that depends on their order.
kernel :: Int -> Int
kernel n = foldl' (\check x -> check * 31 + x) 0 (mergeSort (map scatter [1 .. n]))

main :: IO ()
main = print (kernel 2000)
