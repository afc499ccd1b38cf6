module Main (main, kernel) where

import Families
import Polynomial

-- | Integers modulo a prime.
newtype Residue = Residue Int deriving (Eq, Show)

reduce :: Int -> Residue
reduce x = Residue (x `mod` 998244353)

instance Num Residue where
  Residue x + Residue y = reduce (x + y)
  Residue x * Residue y = reduce (x * y)
  negate (Residue x) = reduce (negate x)
  abs = id
  signum (Residue x) = Residue (signum x)
  fromInteger = reduce . fromInteger

-- | A small calculation that touches every operation.
sample :: (Eq a, Num a) => Int -> a
sample k = valueAt 2 (trim (differentiate 1 (add (compose (chebyshev k) (fromRoots [3])) (power [1, 1] k))))

kernel :: Int -> (Residue, Residue, Int, Integer, Double)
kernel n = (valueAt 5 (multiply long (reverse long)), sample few, sample few, sample few, sample few)
  where
    long = [reduce (k * k + 1) | k <- [1 .. n]]
    few = 2 + n `rem` 2

main :: IO ()
main = print (kernel 160)
