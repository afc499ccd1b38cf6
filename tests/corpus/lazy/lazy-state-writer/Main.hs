-- The lazy State and Writer monads give results from actions that never finish.
module Main where

import Control.Monad.State
import Control.Monad.Writer

fresh :: State Int Int
fresh = state (\n -> (n, n + 1))

labelled :: [a] -> State Int [(Int, a)]
labelled [] = return []
labelled (x : xs) = do
  label <- fresh
  rest <- labelled xs
  return ((label, x) : rest)

doubling :: Integer -> Writer [Integer] ()
doubling n = do
  tell [n]
  doubling (2 * n)

main :: IO ()
main = do
  print (take 4 (evalState (labelled (cycle "xy")) 10))
  print (take 5 (evalState (mapM (\x -> modify (+ x) >> get) [1 ..]) (0 :: Int)))
  print (takeWhile (< 200) (execWriter (doubling 3)))
