{-# LANGUAGE BangPatterns #-}
module Matrix (apply, multiply, trace, determinant) where

import Data.List (transpose)
import Vector

apply :: Num a => [[a]] -> [a] -> [a]
apply [] _ = []
apply (row : rows) xs = let !y = dot 0 row xs in y : apply rows xs

multiply :: Num a => [[a]] -> [[a]] -> [[a]]
multiply [] _ = []
multiply (row : rows) other = apply (transpose other) row : multiply rows other

trace :: Num a => [[a]] -> a
trace ((x : _) : rows) = x + trace (map (drop 1) rows)
trace _ = 0

-- | By elimination without pivoting, which suits a positive definite matrix.
determinant :: Fractional a => [[a]] -> a
determinant ((pivot : top) : rows) = pivot * determinant [addScaled (negate x / pivot) top xs | x : xs <- rows]
determinant _ = 1
