module Main (main, kernel) where

import Expression
import Statement
import Store

program :: Num a => a -> [Statement a]
program count =
  [ 'i' := Number count :* Number 1
  , WhilePositive i
      [ 's' := s :+ i :* i :- Number 3 :* i :+ (Number 2 :+ Number 5)
      , 'm' := Least (m :+ i :* (i :- Number 1)) (s :* Number 2 :+ Number 0)
      , 'i' := i :- Number 1
      ]
  ]
  where
    i = Variable 'i'
    s = Variable 's'
    m = Variable 'm'

outcome :: (Ord a, Num a) => Int -> a
outcome count = checksum (execute [] optimised) + largestStep optimised
  where
    optimised = optimise (program (fromIntegral count))

kernel :: Int -> (Int, Integer, Double, Float)
kernel n = (outcome n, outcome few, outcome few, outcome few)
  where
    few = 1 + n `rem` 2

main :: IO ()
main = print (kernel 1500)
