module Main (main, kernel) where

import Data.Monoid (Sum (..))
import Summary (Both (..), Largest (..), summarise)

measure :: Int -> Both (Sum Int) (Both (Sum Int) Largest)
measure k = Both (Sum x) (Both (Sum (x * x)) (Largest x))
  where
    x = (k * k * 7919 + k) `rem` 10007

-- | The sum, the sum of squares and the largest of n numbers.
kernel :: Int -> (Int, Int, Int)
kernel n = case summarise measure 1 n of
  Both (Sum total) (Both (Sum squares) (Largest largest)) -> (total, squares, largest)

main :: IO ()
main = print (kernel 10000)
