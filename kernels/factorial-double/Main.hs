module Main (main, kernel) where

import Data.List (foldl')
import Factorial (factorial)

-- | Adds n factorials of up to 99, all of which a Double can hold.
kernel :: Int -> Double
kernel n = foldl' (\total k -> total + factorial (fromIntegral (k `rem` 100))) 0 [1 .. n]

main :: IO ()
main = print (kernel 1000)
