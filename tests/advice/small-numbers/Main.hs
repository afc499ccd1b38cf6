module Main (main, kernel) where

import Numbers

kernel :: Int -> (Int, Int, Int, Integer)
kernel n =
  ( sum [collatz 0 k | k <- [1 .. n `div` 2]]
  , sum [euclid (k * 7919) 832040 | k <- [1 .. n]]
  , digitSum n + collatz 0 big
  , euclid big 360 + digitSum big
  )
  where
    big = toInteger n + 40

main :: IO ()
main = print (kernel 600)
