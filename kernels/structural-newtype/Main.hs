{-# LANGUAGE BangPatterns, GeneralizedNewtypeDeriving #-}
module Main (main, kernel) where

import Factorial (factorial)

newtype Count = Count Int deriving (Eq, Num, Show)

-- | Does n multiplications in runs of at most 20, since 21! overflows an Int
-- and from 66! on the product is 0.
kernel :: Int -> Count
kernel = go 0
  where
    go :: Count -> Int -> Count
    go !total left
      | left <= 0 = total
      | otherwise = go (total + factorial (Count run)) (left - run)
      where
        run = 1 + (left - 1) `rem` 20

main :: IO ()
main = print (kernel 50000)
