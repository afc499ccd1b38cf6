-- What each derived method computes, and fall-through between clauses.
{-# LANGUAGE DeriveTraversable #-}
module Main where

import Data.Ix

infixr 5 :+
data Colour = Red | Green | Blue deriving (Eq, Ord, Show, Read, Enum, Bounded, Ix)
data Cell = Cell Bool Colour deriving (Eq, Ord, Show, Read, Bounded, Ix)
data E = Int :+ E | Int `Or` Int | R { (%%) :: Int, other :: Maybe E } | N deriving (Eq, Ord, Show, Read)
data T a = L | T Int a [Maybe a] (a, Char) (T a) deriving (Show, Functor, Foldable, Traversable)

pick :: Maybe Int -> [Int] -> Char
pick (Just 0) _ = 'a'
pick m (x : _) | Just y <- m, y > x = 'b' | x < 0 = 'c'
pick _ ~(_ : _) = 'd'

main :: IO ()
main = do
  let es = [-1 :+ 2 :+ N, 3 `Or` (-4), R { (%%) = -5, other = Just N }, N]
      t = T 0 1 [Just 2, Nothing] (3, 'x') (T 0 4 [] (5, 'y') L) :: T Int
  print (es, map Just es)
  print (read (show (map Just es)) == map Just es, read " ( Cell True Blue ) " :: Cell)
  print [(compare a b, a == b) | a <- es, b <- es]
  print ([minBound :: Colour ..], [Blue, Green ..], succ Red, pred Blue, Red < Blue, maxBound :: Cell)
  print [(c, index (minBound, maxBound) c, inRange (Cell False Green, maxBound) c) | c <- range (minBound, maxBound)]
  print (fmap (* 2) t, foldr (:) [] t, foldMap show t, sum t)
  traverse (\x -> print x >> return (-x)) t >>= print
  print [pick m xs | m <- [Nothing, Just 0, Just 2], xs <- [[], [-1], [5]]]
