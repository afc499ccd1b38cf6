module Main (main, kernel) where

import Control.Monad.State
import Data.List (foldl')
import Walk

kernel :: Int -> Int
kernel n = foldl' (+) 0 (take n (evalState (walk 0) n))

main :: IO ()
main = print (kernel 4000)
