-- Search puzzles: StateT over lists, towers of Hanoi, water jugs and the countdown game.
module Main where

import Control.Monad.State
import Data.List
import qualified Data.Set as Set

pick :: Eq a => StateT [a] [] a
pick = StateT $ \pool -> [(x, delete x pool) | x <- pool]

-- TO + GO = OUT
sums :: [(Int, Int, Int)]
sums = flip evalStateT [0 .. 9] $ do
  [t, o, g, u] <- replicateM 4 pick
  guard (0 `notElem` [t, o, g])
  let number = foldl1 ((+) . (* 10))
      (to, go, out) = (number [t, o], number [g, o], number [o, u, t])
  guard (to + go == out)
  return (to, go, out)

data Peg = A | B | C deriving (Show, Eq, Ord, Enum)

hanoi :: Int -> a -> a -> a -> [(a, a)]
hanoi 0 _ _ _ = []
hanoi n from to spare = hanoi (n - 1) from spare to ++ [(from, to)] ++ hanoi (n - 1) spare to from

shortest :: Ord s => (s -> [s]) -> (s -> Bool) -> s -> Maybe [s]
shortest next goal start = go Set.empty [[start]]
  where
    go _ [] = Nothing
    go seen (route@(s : _) : queue)
      | goal s = Just (reverse route)
      | Set.member s seen = go seen queue
      | otherwise = go (Set.insert s seen) (queue ++ map (: route) (next s))

jugs :: (Int, Int) -> [(Int, Int)]
jugs (a, b) = [(3, b), (a, 5), (0, b), (a, 0), (a - right, b + right), (a + left, b - left)]
  where { right = min a (5 - b); left = min b (3 - a) }

results :: [Rational] -> [(Rational, String)]
results [n] = [(n, show (truncate n))]
results ns =
  [ (x `op` y, concat ["(", l, name, r, ")"])
  | k <- [1 .. length ns - 1], let (ls, rs) = splitAt k ns
  , (x, l) <- results ls, (y, r) <- results rs
  , (name, op) <- [("+", (+)), ("-", (-)), ("*", (*))] ++ [("/", (/)) | y /= 0]
  ]

main :: IO ()
main = do
  print sums
  print (hanoi 2 A C B, length (hanoi 12 A C B))
  print (shortest jugs ((== 4) . snd) (0, 0), shortest jugs (== (1, 1)) (0, 0))
  print (lookup 24 (concatMap results (nub (permutations [3, 3, 8, 8]))))
  print (permutations "abc", subsequences "abc", filterM (const [True, False]) "ab")
