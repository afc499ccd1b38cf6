module Main (main, kernel) where

import Euclid (euclid)

kernel :: Int -> Int
kernel n = sum [euclid n k | k <- [1 .. n]]

main :: IO ()
main = print (kernel 1000)
