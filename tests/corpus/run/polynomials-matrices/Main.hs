-- Num instances for lists and matrices, nested in each other, and exact Gaussian elimination.
module Main where

import Data.List (partition, transpose)
import Data.Ratio

instance Num a => Num [a] where
  (f : fs) + (g : gs) = f + g : fs + gs
  fs + [] = fs
  [] + gs = gs
  (f : fs) * (g : gs) = f * g : [f] * gs + fs * (g : gs)
  _ * _ = []
  negate = map negate
  fromInteger n = [fromInteger n]
  abs = undefined
  signum = undefined

data Matrix a = Scalar a | Rows [[a]] deriving (Eq, Show)

instance Functor Matrix where
  fmap f (Scalar a) = Scalar (f a)
  fmap f (Rows m) = Rows (map (map f) m)

instance Num a => Num (Matrix a) where
  Rows a + Rows b = Rows (zipWith (zipWith (+)) a b)
  Scalar a + Scalar b = Scalar (a + b)
  Scalar a + Rows b = Rows [[if i == j then a + x else x | (j, x) <- zip [0 :: Int ..] row] | (i, row) <- zip [0 ..] b]
  a + b = b + a
  Rows a * Rows b = Rows [[sum (zipWith (*) r c) | c <- transpose b] | r <- a]
  Scalar a * b = fmap (a *) b
  a * Scalar b = fmap (* b) a
  negate = fmap negate
  abs = fmap abs
  signum = fmap signum
  fromInteger = Scalar . fromInteger

determinant :: Num a => [[a]] -> a
determinant [] = 1
determinant (row : rows) = sum (zipWith (*) (cycle [1, -1]) (zipWith minor [0 ..] row))
  where minor j x = x * determinant [take j r ++ drop (j + 1) r | r <- rows]

solve :: (Eq a, Fractional a) => [[a]] -> Maybe [a]
solve [] = Just []
solve rows = case partition ((/= 0) . head) rows of
  ([], _) -> Nothing
  ((p : ps) : others, zeros) -> do
    let pivot = map (/ p) ps
    rest <- solve [zipWith (\a b -> a - r * b) rs pivot | r : rs <- others ++ zeros]
    Just (last pivot - sum (zipWith (*) pivot rest) : rest)

main :: IO ()
main = do
  let x = [0, 1] :: [Integer]
      fibonacci = Rows [[1, 1], [1, 0]] :: Matrix Integer
  print ((1 + x) ^ 6, (x - 1) * (x + 1))
  print (fibonacci ^ 100, fibonacci ^ 2 - fibonacci - 1)
  print (determinant [[x - 2, 1, 0], [1, x - 2, 1], [0, 1, x - 2]])
  print (Rows [[x, 1], [1, 0]] ^ 3)
  print (solve [[1 % (i + j) | j <- [1 .. 3]] ++ [1] | i <- [0 .. 2]])
  print (solve [[1, 2, 3], [2, 4, 6 :: Double]])
