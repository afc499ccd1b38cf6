module Main (main, kernel) where

import Integrate

kernel :: Int -> (Double, Float)
kernel n = (bellArea n (1 / fromIntegral n) 0 0, bellArea coarse (1 / fromIntegral coarse) 0 0)
  where
    coarse = 1 + n `div` 50

main :: IO ()
main = print (kernel 1000)
