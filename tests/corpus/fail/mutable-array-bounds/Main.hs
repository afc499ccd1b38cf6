module Main where

import Data.Array.IO

main :: IO ()
main = do
  a <- newArray ((0, 0), (1, 1)) 0 :: IO (IOUArray (Int, Int) Int)
  putStrLn "before"
  writeArray a (0, 2) 1
  putStrLn "after"
