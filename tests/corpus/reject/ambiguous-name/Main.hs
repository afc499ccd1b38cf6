-- A name that is both defined here and imported.
module Main where

lookup :: Int -> Int
lookup = (+ 1)

main :: IO ()
main = print (lookup 1)
