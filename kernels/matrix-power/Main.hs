module Main (main, kernel) where

import Data.List (foldl')
import Matrix (Matrix (..))
import Modular (Modular)

fibonacci :: Int -> Modular
fibonacci k = case Matrix 1 1 1 0 ^ k of
  Matrix _ f _ _ -> f

kernel :: Int -> Modular
kernel n = foldl' (\total k -> total + fibonacci k) 0 [1 .. n]

main :: IO ()
main = print (kernel 300)
