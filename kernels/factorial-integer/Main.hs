module Main (main, kernel) where

import Data.List (foldl')
import Factorial (factorial)

-- | Adds n factorials of up to 39. About half of them fit a machine word.
kernel :: Int -> Integer
kernel n = foldl' (\total k -> total + factorial (toInteger (k `rem` 40))) 0 [1 .. n]

main :: IO ()
main = print (kernel 500)
