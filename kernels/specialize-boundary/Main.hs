module Main (main, kernel) where

import SpecializeUse (factorials)

kernel :: Int -> Int
kernel = factorials

main :: IO ()
main = print (kernel 50000)
