module Search (Game (..), unfold, negamax) where

class Game position where
  moves :: position -> [position]
  -- | How good the position looks to the player who moves next.
  estimate :: position -> Int

data Tree a = Node a [Tree a]

unfold :: Game position => position -> Tree position
unfold position = Node position (map unfold (moves position))

negamax :: (Game position, Ord score, Num score) => Int -> score -> score -> Tree position -> score
negamax depth alpha beta (Node position children)
  | depth == 0 || null children = fromIntegral (estimate position)
  | otherwise = best alpha children
  where
    best sofar [] = sofar
    best sofar (child : rest)
      | score >= beta = score
      | otherwise = best (max sofar score) rest
      where
        score = negate (negamax (depth - 1) (negate beta) (negate sofar) child)
