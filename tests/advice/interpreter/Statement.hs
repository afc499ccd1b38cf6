{-# LANGUAGE BangPatterns #-}
module Statement (Statement (..), execute, optimise, largestStep) where

import Expression
import Store

infix 1 :=

data Statement a
  = Char := Expression a
  | WhilePositive (Expression a) [Statement a]

execute :: (Ord a, Num a) => Store Char a -> [Statement a] -> Store Char a
execute !store [] = store
execute !store ((name := expression) : rest) = execute (assign name (evaluate store expression) store) rest
execute !store again@(WhilePositive test body : rest)
  | evaluate store test > 0 = execute (execute store body) again
  | otherwise = execute store rest

optimise :: (Eq a, Num a) => [Statement a] -> [Statement a]
optimise [] = []
optimise ((name := expression) : rest) = (name := simplify expression) : optimise rest
optimise (WhilePositive test body : rest) = case simplify test of
  Number 0 -> optimise rest
  simpler -> WhilePositive simpler (optimise body) : optimise rest

largestStep :: (Ord a, Num a) => [Statement a] -> a
largestStep [] = 0
largestStep ((name := expression) : rest) = max (magnitude (derivative name expression)) (largestStep rest)
largestStep (WhilePositive _ body : rest) = max (largestStep body) (largestStep rest)
