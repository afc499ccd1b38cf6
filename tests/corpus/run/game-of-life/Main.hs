-- Life on a Set, and a one-dimensional automaton as a comonad.
{-# LANGUAGE DeriveFunctor, TupleSections #-}
module Main where

import Data.Bits (testBit)
import Data.List (unfoldr)
import qualified Data.Map as Map
import qualified Data.Set as Set

step :: Set.Set (Int, Int) -> Set.Set (Int, Int)
step alive = Map.keysSet (Map.filterWithKey survives counts)
  where
    counts = Map.fromListWith (+) . map (, 1) . concatMap around $ Set.elems alive
    around (x, y) = [(x + dx, y + dy) | dx <- [-1 .. 1], dy <- [-1 .. 1], (dx, dy) /= (0, 0)]
    survives cell n = n == 3 || n == 2 && Set.member cell alive

class Functor w => Comonad w where
  extract :: w a -> a
  duplicate :: w a -> w (w a)
  duplicate = extend id
  extend :: (w a -> b) -> w a -> w b
  extend f = fmap f . duplicate

data Tape a = Tape [a] a [a] deriving (Functor, Show)

moveLeft, moveRight :: Tape a -> Maybe (Tape a)
moveLeft (Tape (l : ls) x rs) = Just (Tape ls l (x : rs))
moveLeft _ = Nothing
moveRight (Tape ls x (r : rs)) = Just (Tape (x : ls) r rs)
moveRight _ = Nothing

instance Comonad Tape where
  extract (Tape _ x _) = x
  duplicate t = Tape (walk moveLeft) t (walk moveRight)
    where walk move = unfoldr (fmap (\u -> (u, u)) . move) t

rule :: Int -> Tape Bool -> Bool
rule number t = testBit number (4 * look moveLeft + 2 * look Just + look moveRight)
  where look move = maybe 0 (fromEnum . extract) (move t)

main :: IO ()
main = do
  let glider = Set.fromList [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]
  print (iterate step glider !! 3)
  print (iterate step glider !! 40 == Set.map (\(x, y) -> (x + 10, y + 10)) glider)
  let blank = replicate 8 False
      draw (Tape ls x rs) = [if b then '#' else '.' | b <- reverse ls ++ x : rs]
  mapM_ (putStrLn . draw) (take 8 (iterate (extend (rule 90)) (Tape blank True blank)))
