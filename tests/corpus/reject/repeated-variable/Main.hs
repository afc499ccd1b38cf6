-- One variable twice in a clause's patterns.
module Main where

same :: Int -> Int -> Bool
same x x = True

main :: IO ()
main = print (same 1 1)
