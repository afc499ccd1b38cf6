{-# LANGUAGE BangPatterns #-}
module Semiring (Count (..), Cheapest (..), Open (..), paths) where

import Data.List (foldl')

class Semiring s where
  zero, one :: s
  plus, times :: s -> s -> s

-- | A number of paths, modulo 2^64.
newtype Count = Count Word deriving (Show)
newtype Cheapest = Cheapest Int deriving (Show)
newtype Open = Open Bool deriving (Show)

instance Semiring Count where
  zero = Count 0
  one = Count 1
  plus (Count a) (Count b) = Count (a + b)
  times (Count a) (Count b) = Count (a * b)

instance Semiring Cheapest where
  zero = Cheapest 1000000000000
  one = Cheapest 0
  plus (Cheapest a) (Cheapest b) = Cheapest (min a b)
  times (Cheapest a) (Cheapest b) = Cheapest (a + b)

instance Semiring Open where
  zero = Open False
  one = Open True
  plus (Open a) (Open b) = Open (a || b)
  times (Open a) (Open b) = Open (a && b)

-- | Over all paths that go right or down from corner to corner of a grid, the
-- sum of the products of their cells' weights.
paths :: Semiring s => (Int -> Int -> s) -> Int -> Int -> s
paths weight columns rows = last (foldl' sweep (one : replicate (columns - 1) zero) [1 .. rows])
  where
    sweep above row = go zero 1 above
      where
        go _ !_ [] = []
        go left column (up : rest) =
          let !here = (left `plus` up) `times` weight row column
              !others = go here (column + 1) rest
           in here : others
