module Main (main, kernel) where

import Data.List (foldl')
import Polynomial (evaluate)

-- | The first 32 terms of the series for -log (1 - x) / x.
series :: [Double]
series = [1 / fromIntegral k | k <- [32, 31 .. 1 :: Int]]

-- | Adds the series at n points between 0 and 1.
kernel :: Int -> Double
kernel n = foldl' (\total k -> total + evaluate series (point k)) 0 [1 .. n]
  where
    point :: Int -> Double
    point k = fromIntegral k / fromIntegral n

main :: IO ()
main = print (kernel 2000)
