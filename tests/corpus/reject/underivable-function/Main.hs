-- Deriving Eq for a type that holds a function.
module Main where

data Handler = Handler String (Int -> Int) deriving Eq

main :: IO ()
main = putStrLn "unreachable"
