module Families (fromRoots, power, compose, chebyshev) where

import Polynomial

fromRoots :: Num a => [a] -> [a]
fromRoots [] = [1]
fromRoots (root : roots) = multiply [negate root, 1] (fromRoots roots)

power :: Num a => [a] -> Int -> [a]
power _ 0 = [1]
power base k
  | even k = square
  | otherwise = multiply base square
  where
    half = power base (k `div` 2)
    square = multiply half half

compose :: Num a => [a] -> [a] -> [a]
compose [] _ = []
compose (c : cs) inner = add [c] (multiply inner (compose cs inner))

chebyshev :: Num a => Int -> [a]
chebyshev 0 = [1]
chebyshev 1 = [0, 1]
chebyshev k = addMultiple (-1) (chebyshev (k - 2)) (multiply [0, 2] (chebyshev (k - 1)))
