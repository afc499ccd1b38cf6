module Main (main, kernel) where

import Matrix
import Solver
import Vector

-- | A symmetric matrix with a heavy diagonal.
stiffness :: Fractional a => Int -> [[a]]
stiffness n = [[if i == j then fromIntegral (i + 2) else 1 / fromIntegral (i + j) | j <- [1 .. n]] | i <- [1 .. n]]

-- | Tries every method on a tiny system.
rehearsal :: (Eq a, Fractional a) => Int -> a
rehearsal n =
  determinant matrix
    + trace (multiply matrix (outer load load))
    + normOne (richardson 1 matrix load load)
    + normOne (powerIteration 1 matrix load)
    + normOne (conjugateGradients 1 matrix (scale 0 load) load load)
  where
    matrix = stiffness n
    load = replicate n 1

kernel :: Int -> (Double, Double, Float, Rational)
kernel n = (normOne solution, rehearsal small, rehearsal small, rehearsal (small - 1))
  where
    load = replicate n 1
    solution = conjugateGradients 25 (stiffness n) (replicate n 0) load load
    small = 2 + n `rem` 2

main :: IO ()
main = print (kernel 40)
