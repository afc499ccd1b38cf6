-- Containers leave their elements unevaluated, and a read sees the value of its own moment.
module Main where

import Control.Monad.ST
import Data.Array
import Data.Array.ST
import qualified Data.IntMap as IntMap
import Data.STRef
import qualified Data.Sequence as Seq
import Data.Tree

fibonacci :: IntMap.IntMap Integer
fibonacci = IntMap.fromList [(n, if n < 2 then 1 else fibonacci IntMap.! (n - 1) + fibonacci IntMap.! (n - 2)) | n <- [0 .. 90]]

triangles :: Seq.Seq Int
triangles = Seq.fromFunction 100 (\n -> if n == 0 then 0 else n + Seq.index triangles (n - 1))

moved :: Array Int Int
moved = runSTArray $ do
  a <- newArray (0, 2) undefined
  readArray a 0 >>= writeArray a 1
  writeArray a 0 1
  old <- readArray a 0
  writeArray a 0 2
  ref <- newSTRef undefined
  writeSTRef ref old
  readSTRef ref >>= writeArray a 2
  return a

main :: IO ()
main = do
  print (fibonacci IntMap.! 90, Seq.index triangles 99, moved ! 0, moved ! 2)
  print (IntMap.size (IntMap.unionWith undefined (fmap undefined fibonacci) (IntMap.insertWith undefined 3 undefined fibonacci)))
  print (length (Seq.reverse (Seq.adjust undefined 3 (undefined Seq.<| Seq.mapWithIndex undefined triangles))))
  print (take 3 (levels (unfoldTree (\n -> (n, [2 * n, 2 * n + 1])) (1 :: Int))))
