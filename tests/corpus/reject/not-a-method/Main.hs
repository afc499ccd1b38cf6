-- An instance that defines something its class does not have.
module Main where

class Shape a where
  area :: a -> Double

instance Shape Double where
  area r = pi * r * r
  perimeter r = 2 * pi * r

main :: IO ()
main = print (area (1 :: Double))
