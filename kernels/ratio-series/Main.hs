module Main (main, kernel) where

import Data.List (foldl')
import Data.Ratio (Ratio, denominator, numerator)
import Fraction (continued)

fraction :: Int -> Ratio Int
fraction k = continued [1 + (k + i * i) `rem` 9 | i <- [1 .. 8]]

-- | Adds the numerators and denominators of n continued fractions.
kernel :: Int -> Int
kernel n = foldl' (\total k -> total + size (fraction k)) 0 [1 .. n]
  where
    size :: Ratio Int -> Int
    size r = numerator r + denominator r

main :: IO ()
main = print (kernel 300)
