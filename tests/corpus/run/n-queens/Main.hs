-- Backtracking three ways: a comprehension, foldM in the list monad, and bit masks.
module Main where

import Control.Monad
import Data.Bits
import Data.List (delete)

queens :: Int -> [[Int]]
queens n = go n
  where
    go 0 = [[]]
    go k = [q : qs | qs <- go (k - 1), q <- [1 .. n], safe q qs]
    safe q qs = and [q /= c && abs (q - c) /= d | (d, c) <- zip [1 ..] qs]

queensM :: Int -> [[Int]]
queensM n = map fst $ foldM place ([], [1 .. n]) [1 .. n]
  where
    place (qs, open) _ = do
      q <- open
      guard . not . or $ zipWith (\d c -> abs (q - c) == d) [1 ..] qs
      return (q : qs, delete q open)

countBits :: Int -> Int
countBits n = go 0 0 0
  where
    full = bit n - 1 :: Int
    go cols left right
      | cols == full = 1
      | otherwise = sum [ go (cols .|. b) ((left .|. b) `shiftL` 1) ((right .|. b) `shiftR` 1)
                        | i <- [0 .. n - 1], let b = bit i, (cols .|. left .|. right) .&. b == 0 ]

main :: IO ()
main = do
  print [length (queens n) | n <- [1 .. 7]]
  print (queens 6 == queensM 6, countBits 8)
  forM_ (head (queens 6)) $ \q ->
    putStrLn $ unwords [if c == q then "Q" else "." | c <- [1 .. 6]]
