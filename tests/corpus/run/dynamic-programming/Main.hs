-- Tables built row by row: edit distance, common subsequence, knapsack, coins and a State memo.
module Main where

import Control.Monad.State
import Data.Array
import Data.List (foldl', maximumBy)
import qualified Data.Map as Map
import Data.Ord (comparing)

editDistance :: Eq a => [a] -> [a] -> Int
editDistance xs = last . foldl' row [0 .. length xs]
  where
    row above@(corner : rest) y = scanl cell (corner + 1) (zip3 xs above rest)
      where cell left (x, diagonal, up) = minimum [left + 1, up + 1, diagonal + fromEnum (x /= y)]

common :: Eq a => [a] -> [a] -> [a]
common xs ys = head (foldr row (replicate (length ys + 1) []) xs)
  where
    row x below = scanr (cell x) [] (zip3 ys below (tail below))
    cell x (y, down, diagonal) right
      | x == y = x : diagonal
      | otherwise = maximumBy (comparing length) [down, right]

knapsack :: Int -> [(String, Int, Double)] -> (Double, [String])
knapsack limit = (! limit) . foldl' add (listArray (0, limit) (replicate (limit + 1) (0, [])))
  where
    add best (name, size, worth) =
      accum max best [(w + size, (v + worth, name : names)) | (w, (v, names)) <- assocs best, w + size <= limit]

ways :: [Int] -> Int -> Integer
ways coins total = foldl' withCoin start coins ! total
  where
    start = accumArray (+) 0 (0, total) [(0, 1)]
    withCoin table c = array (bounds table) [(n, sum [table ! k | k <- [n, n - c .. 0]]) | n <- indices table]

paths :: Int -> Int -> State (Map.Map (Int, Int) Integer) Integer
paths 0 _ = return 1
paths _ 0 = return 1
paths r c = gets (Map.lookup (r, c)) >>= \known -> maybe compute return known
  where
    compute = do
      n <- liftM2 (+) (paths (r - 1) c) (paths r (c - 1))
      modify (Map.insert (r, c) n)
      return n

main :: IO ()
main = do
  print (editDistance "kitten" "sitting", editDistance [] "abc")
  putStrLn (common "dictionary passing" "specialisation")
  print (knapsack 10 [("map", 1, 1.5), ("tent", 6, 7), ("stove", 4, 4.25), ("rope", 3, 3.5)])
  print (ways [1, 2, 5, 10, 20, 50, 100] 200)
  print (Map.size <$> runState (paths 40 40) Map.empty)
