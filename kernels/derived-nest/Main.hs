module Main (main, kernel) where

import Nest (country)
import Trend (trend)

kernel :: Int -> (Int, Int)
kernel = trend (\k -> country (k `quot` 64) (k * k `rem` 7))

main :: IO ()
main = print (kernel 200)
