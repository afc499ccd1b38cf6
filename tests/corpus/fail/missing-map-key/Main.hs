-- Looking up a key that a Map does not have.
module Main where

import qualified Data.Map as Map

main :: IO ()
main = do
  let ages = Map.fromList [("oak", 300), ("elm", 90 :: Int)]
  print (ages Map.! "oak")
  print (ages Map.! "ash")
