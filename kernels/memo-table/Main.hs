module Main (main, kernel) where

import Distance

kernel :: Int -> Int
kernel n = editDistance 2 3 (strand 7) (strand 11)
  where
    strand :: Int -> String
    strand stride = ["acgt" !! (k * k * stride `rem` 13 `rem` 4) | k <- [1 .. n]]

main :: IO ()
main = print (kernel 70)
