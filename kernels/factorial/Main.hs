{-# LANGUAGE BangPatterns #-}
module Main (main, kernel) where

import Factorial (factorial)

-- | Does n multiplications in runs of at most 20, since 21! overflows an Int
-- and from 66! on the product is 0.
kernel :: Int -> Int
kernel = go 0
  where
    go :: Int -> Int -> Int
    go !total left
      | left <= 0 = total
      | otherwise = go (total + factorial run) (left - run)
      where
        run = 1 + (left - 1) `rem` 20

main :: IO ()
main = print (kernel 50000)
