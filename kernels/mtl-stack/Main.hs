module Main (main, kernel) where

import Control.Monad.Except (runExcept)
import Control.Monad.Reader (runReaderT)
import Control.Monad.State.Strict (runStateT)
import Evaluate (Expr (..), evaluate)

-- | A balanced sum with one term for each number from low to high.
terms :: Int -> Int -> Expr
terms low high
  | low >= high = Let 1 (Add (Number 1) (Number low)) (Divide (Variable 0) (Variable 1))
  | otherwise = Add (terms low middle) (terms (middle + 1) high)
  where
    middle = (low + high) `quot` 2

kernel :: Int -> Either String (Int, Int)
kernel n = runExcept (runStateT (runReaderT (evaluate (terms 1 n)) [(0, 1000000)]) 0)

main :: IO ()
main = print (kernel 1500)
