module Main (main, kernel) where

import qualified Data.Map.Strict as Map
import Dijkstra (distances)

-- | The nodes reached and their total distance, in a graph of n nodes with three edges each.
kernel :: Int -> (Int, Int)
kernel n = (Map.size reached, sum (Map.elems reached))
  where
    reached = distances edges 0

    edges :: Int -> [(Int, Int)]
    edges k = [(100 + (k * stride) `rem` 97, (k * stride + 1) `rem` max 1 n) | stride <- [1, 7, 31]]

main :: IO ()
main = print (kernel 500)
