module Main (main, kernel) where

import Reading (reading)
import Trend (trend)

kernel :: Int -> (Int, Int)
kernel = trend (\k -> reading (k `quot` 64) (k * k `rem` 7))

main :: IO ()
main = print (kernel 1000)
