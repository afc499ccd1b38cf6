-- An index past the end of an array.
module Main where

import Data.Array

main :: IO ()
main = do
  let squares = listArray (1, 3) [1, 4, 9] :: Array Int Int
  print (squares ! 3)
  print (squares ! length (show squares))
