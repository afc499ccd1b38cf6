-- Huffman coding, with partial record fields and sorting by comparison functions.
module Main where

import Data.Function (on)
import Data.List
import qualified Data.Map as M
import Data.Ord (Down (..), comparing)

data Bit = O | I deriving (Eq, Ord, Show)

data Tree a = Leaf { weight :: !Int, symbol :: a }
            | Fork { weight :: !Int, left, right :: Tree a }
            deriving Show

frequencies :: Ord a => [a] -> [(a, Int)]
frequencies = map (\g -> (head g, length g)) . group . sort

build :: [(a, Int)] -> Tree a
build = combine . sortBy (compare `on` weight) . map (uncurry (flip Leaf))
  where
    combine [t] = t
    combine (a : b : ts) = combine $ insertBy (comparing weight) (Fork (weight a + weight b) a b) ts

codes :: Ord a => Tree a -> M.Map a [Bit]
codes Leaf { symbol = s } = M.singleton s []
codes t = M.map (O :) (codes (left t)) `M.union` M.map (I :) (codes (right t))

decode :: Tree a -> [Bit] -> [a]
decode root = unfoldr (\bits -> if null bits then Nothing else walk root bits)
  where
    walk (Leaf _ s) bits = Just (s, bits)
    walk (Fork _ l r) (b : bits) = walk (if b == O then l else r) bits
    walk _ [] = Nothing

main :: IO ()
main = do
  let message = "she sells sea shells by the sea shore"
      tree = build (frequencies message)
      table = codes tree
      bits = concatMap (table M.!) message
  print (take 3 (sortOn (Down . snd) (frequencies message)))
  mapM_ (\(c, code) -> putStrLn (show c ++ ' ' : concatMap show code)) (M.toList table)
  print (length bits, decode tree bits == message)
  print (build (frequencies "aab"))
