module Main (main, kernel) where

import Data.Complex (Complex (..))
import Data.List (foldl')
import Escape (escapeTime)

-- | Adds the escape times of a picture of 32 columns and n rows.
kernel :: Int -> Int
kernel n = foldl' (+) 0 [escapeTime 50 (point row column) | row <- [1 .. n], column <- [1 .. 32]]
  where
    point :: Int -> Int -> Complex Double
    point row column = (fromIntegral column / 12 - 2) :+ (2 * fromIntegral row / fromIntegral n - 1)

main :: IO ()
main = print (kernel 24)
