-- Two operators that do not associate, side by side.
module Main where

between :: Int -> Bool
between x = 1 < x < 10

main :: IO ()
main = print (between 5)
