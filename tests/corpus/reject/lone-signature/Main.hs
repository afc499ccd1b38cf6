-- A signature whose definition is misspelt.
module Main where

double :: Int -> Int
duoble x = 2 * x

main :: IO ()
main = putStrLn "unreachable"
