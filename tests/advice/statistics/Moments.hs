{-# LANGUAGE BangPatterns #-}
module Moments (total, centralMoment, movingAverages, lagProducts, smooth, differences) where

total :: Num a => a -> [a] -> a
total !acc [] = acc
total !acc (x : xs) = total (acc + x) xs

-- | The sums of the squared and of the cubed distances from a centre.
centralMoment :: Num a => a -> a -> a -> [a] -> (a, a)
centralMoment _ !squares !cubes [] = (squares, cubes)
centralMoment centre !squares !cubes (x : xs) = centralMoment centre (squares + d * d) (cubes + d * d * d) xs
  where
    d = x - centre

lagProducts :: Num a => a -> [a] -> a
lagProducts !acc (x : rest@(y : _)) = lagProducts (acc + x * y) rest
lagProducts !acc _ = acc

movingAverages :: Fractional a => [a] -> [a]
movingAverages (x : rest@(y : z : _)) = (x + y + z) / 3 : movingAverages rest
movingAverages _ = []

-- | The last level of an exponential smoothing.
smooth :: Fractional a => a -> a -> [a] -> a
smooth _ !level [] = level
smooth rate !level (x : xs) = smooth rate (rate * x + (1 - rate) * level) xs

differences :: Num a => [a] -> [a]
differences (x : rest@(y : _)) = y - x : differences rest
differences _ = []
