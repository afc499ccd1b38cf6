module Main (main, kernel) where

import Data.List (foldl')
import Tree (empty, height, insert, member)

scatter :: Int -> Int
scatter k = (k * k * 7919 + k) `rem` 1000003

-- | Inserts n keys, then looks up n keys of which half are there.
kernel :: Int -> (Int, Int)
kernel n = (height tree, length [k | k <- [1 .. n], member (scatter (2 * k)) tree])
  where
    tree = foldl' (\t k -> insert (scatter k) t) empty [1 .. n]

main :: IO ()
main = print (kernel 1500)
