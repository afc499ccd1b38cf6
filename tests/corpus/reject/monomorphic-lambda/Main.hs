-- A lambda-bound function used at two types.
module Main where

main :: IO ()
main = print ((\f -> (f 'a', f True)) id)
