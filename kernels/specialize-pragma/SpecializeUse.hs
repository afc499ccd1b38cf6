{-# LANGUAGE BangPatterns #-}
module SpecializeUse (factorials) where

import Specialize (factorial)

-- | Does n multiplications in runs of at most 20, since 21! overflows an Int
-- and from 66! on the product is 0.
factorials :: Int -> Int
factorials = go 0
  where
    go :: Int -> Int -> Int
    go !total left
      | left <= 0 = total
      | otherwise = go (total + factorial run) (left - run)
      where
        run = 1 + (left - 1) `rem` 20
