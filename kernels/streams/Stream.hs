{-# LANGUAGE BangPatterns #-}
module Stream (Stream, from, runningSums, lagged, sumOfFirst) where

infixr 5 :>

data Stream a = a :> Stream a

from :: Num a => a -> Stream a
from !x = x :> from (x + 1)

plus :: Num a => Stream a -> Stream a -> Stream a
plus (x :> xs) (y :> ys) = x + y :> plus xs ys

runningSums :: Num a => Stream a -> Stream a
runningSums xs = sums
  where
    sums = plus xs (0 :> sums)

-- | Each element is the input plus the outputs two and three steps back.
lagged :: Num a => Stream a -> Stream a
lagged xs = output
  where
    output = plus xs (plus (0 :> 0 :> output) (0 :> 0 :> 0 :> output))

sumOfFirst :: Num a => Int -> a -> Stream a -> a
sumOfFirst n !total (x :> xs)
  | n <= 0 = total
  | otherwise = sumOfFirst (n - 1) (total + x) xs
