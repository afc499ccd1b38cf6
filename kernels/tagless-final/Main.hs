{-# LANGUAGE BangPatterns #-}
module Main (main, kernel) where

import Data.List (foldl')
import Evaluator (Evaluator (..))
import Language (collatz)

-- | Adds the lengths of the Collatz sequences that start at 1 to n.
kernel :: Int -> Int
kernel n = foldl' steps 0 [1 .. n]
  where
    step :: Int -> Int
    step = evaluate collatz

    steps :: Int -> Int -> Int
    steps !count 1 = count
    steps count x = steps (count + 1) (step x)

main :: IO ()
main = print (kernel 400)
