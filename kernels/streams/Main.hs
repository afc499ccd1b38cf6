module Main (main, kernel) where

import Stream

kernel :: Int -> Int
kernel n = sumOfFirst n 0 (lagged (runningSums (from n)))

main :: IO ()
main = print (kernel 5000)
