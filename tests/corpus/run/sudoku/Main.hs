-- Sudoku on an array with pair indices, searching in Maybe.
module Main where

import Data.Array
import Data.Char (digitToInt, intToDigit)
import Data.List (minimumBy, (\\))
import Data.Ord (comparing)
import Control.Applicative ((<|>))

type Cell = (Int, Int)
type Board = Array Cell Int

peers :: Array Cell [Cell]
peers = array whole [(p, filter (related p) (range whole)) | p <- range whole]
  where
    whole = ((0, 0), (8, 8))
    related (r, c) (r', c') = r == r' || c == c' || (r `div` 3, c `div` 3) == (r' `div` 3, c' `div` 3)

solve :: Board -> Maybe Board
solve board = case [(p, [1 .. 9] \\ map (board !) (peers ! p)) | (p, 0) <- assocs board] of
  [] -> Just board
  open -> let (p, digits) = minimumBy (comparing (length . snd)) open
          in foldr (\d other -> solve (board // [(p, d)]) <|> other) Nothing digits

chunksOf :: Int -> [a] -> [[a]]
chunksOf _ [] = []
chunksOf n xs = front : chunksOf n back where (front, back) = splitAt n xs

puzzle :: String
puzzle = "1.3.5.7.9\
         \.5.7.9.2.\
         \7.9.2.4.6\
         \.3.5.7.9.\
         \5.7.9.2.4\
         \89.2.4.67\
         \3.5.7.9.2\
         \.7.9.2.4.\
         \9.2.4.6.8"

main :: IO ()
main = do
  let board = listArray (bounds peers) [if c == '.' then 0 else digitToInt c | c <- puzzle]
  putStr $ maybe "no solution\n" (unlines . chunksOf 9 . map intToDigit . elems) (solve board)
  print (length (peers ! (4, 4)), fmap bounds (solve (board // [((0, 1), 4), ((0, 3), 2)])))
