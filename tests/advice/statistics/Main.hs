module Main (main, kernel) where

import Data.Maybe (fromMaybe)
import Moments
import Ranks

readings :: Int -> [Int]
readings n = [(k * k + n) `rem` 101 | k <- [1 .. n]]

shape :: (Ord a, Num a) => [a] -> a
shape xs = fromMaybe 0 (select 2 xs) + high - low + fromIntegral (peaks xs + inversions xs + fullest)
  where
    (low, high) = extremes 100 0 (differences xs)
    fullest = maximum (histogram [20, 60] xs)

-- | Every statistic of a short pilot series, in one number.
score :: (Ord a, Fractional a) => [Int] -> a
score pilot = shape xs + total 0 (movingAverages xs) + smooth 0.5 0 xs + lagProducts 0 xs + squares
  where
    xs = map fromIntegral pilot
    (squares, _) = centralMoment 50 0 0 xs

kernel :: Int -> ([Double], Double, Float, Rational, Int)
kernel n = (summary, score pilot, score pilot, score pilot, shape pilot)
  where
    pilot = readings (4 + n `rem` 2)
    series = map fromIntegral (readings n)
    count = fromIntegral n
    mean = total 0 series / count
    (squares, cubes) = centralMoment mean 0 0 series
    summary = [mean, squares / count, cubes / count, smooth 0.125 mean series]

main :: IO ()
main = print (kernel 8000)
