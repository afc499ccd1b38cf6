-- A parenthesis left open, which shows at the next declaration.
module Main where

total :: Int
total = sum (map (* 2) [1, 2, 3]

main :: IO ()
main = print total
