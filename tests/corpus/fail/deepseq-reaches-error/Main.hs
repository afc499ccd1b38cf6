module Main where

import Control.DeepSeq
import qualified Data.IntMap as IntMap

main :: IO ()
main = do
  putStrLn "before"
  print (length (force [Just (IntMap.singleton 1 'a' IntMap.! k) | k <- [1, 2]]))
