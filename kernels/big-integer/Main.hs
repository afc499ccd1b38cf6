module Main (main, kernel) where

import Series (scaledE)

-- | The last twelve of the first n decimals of e.
kernel :: Int -> Integer
kernel n = scaledE n `rem` 1000000000000

main :: IO ()
main = print (kernel 2000)
