module Main (main, kernel) where

import Data.List (foldl')
import Fibonacci (fibonacci)

-- | Adds n Fibonacci numbers of bounded index, so that the work is linear in n.
kernel :: Int -> Int
kernel n = foldl' (\total k -> total + fibonacci (k `rem` 16)) 0 [1 .. n]

main :: IO ()
main = print (kernel 200)
