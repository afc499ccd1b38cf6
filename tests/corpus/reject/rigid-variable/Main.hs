-- A signature more general than its definition.
module Main where

swap :: (a, b) -> (b, a)
swap (x, y) = (x, y)

main :: IO ()
main = print (swap (1 :: Int, 'a'))
