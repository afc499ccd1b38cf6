-- An overloaded stream merged from multiples of itself.
module Main where

union :: Ord a => [a] -> [a] -> [a]
union [] ys = ys
union xs [] = xs
union left@(x : xs) right@(y : ys) = case compare x y of
  LT -> x : union xs right
  EQ -> x : union xs ys
  GT -> y : union left ys

smooth :: (Ord a, Num a) => [a] -> [a]
smooth primes = numbers
  where
    numbers = 1 : foldr union [] [map (* p) numbers | p <- primes]

main :: IO ()
main = do
  print (take 20 (smooth [2, 3, 5 :: Int]))
  print (smooth [2, 3, 5 :: Integer] !! 5000)
  print (take 6 (smooth [1.5, 2 :: Double]))
