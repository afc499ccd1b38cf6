module Main (main, kernel) where

import Cubic (cubic)
import Data.List (foldl')
import Dual (constant, newton)

root :: Double -> Double
root c = newton (cubic (constant c)) 12 10

-- | Adds the roots of n cubics.
kernel :: Int -> Double
kernel n = foldl' (\total k -> total + root (fromIntegral k)) 0 [1 .. n]

main :: IO ()
main = print (kernel 500)
