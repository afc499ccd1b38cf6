-- A game class with a functional dependency, solved by memoised minimax for two games.
{-# LANGUAGE FunctionalDependencies, FlexibleInstances #-}
module Main where

import Control.Monad.State
import Data.Bits (xor)
import Data.List (inits, sort, tails, transpose)
import qualified Data.Map as Map

data Outcome = Loss | Draw | Win deriving (Eq, Ord, Show, Enum, Bounded)

class (Ord position, Show move) => Game position move | position -> move where
  moves :: position -> [(move, position)]
  stuck :: position -> Outcome
  stuck _ = Loss

opposite :: (Enum a, Bounded a) => a -> a
opposite a = toEnum (fromEnum (maxBound `asTypeOf` a) - fromEnum a)

value :: Game p m => p -> State (Map.Map p Outcome) Outcome
value p = gets (Map.lookup p) >>= \known -> case known of
  Just v -> pure v
  Nothing -> do
    replies <- mapM (value . snd) (moves p)
    let v = if null replies then stuck p else maximum (map opposite replies)
    v <$ modify (Map.insert p v)

analyse :: Game p m => p -> String
analyse p = show best ++ " by " ++ show good ++ " among " ++ show (Map.size seen)
  where
    ((best, good), seen) = flip runState Map.empty $ do
      v <- value p
      ms <- filterM (fmap ((== v) . opposite) . value . snd) (moves p)
      return (v, map fst ms)

holes :: [a] -> [([a], a, [a])]
holes xs = [(before, x, after) | (before, x : after) <- zip (inits xs) (tails xs)]

newtype Nim = Nim [Int] deriving (Eq, Ord)

instance Game Nim (Int, Int) where
  moves (Nim heaps) = [((h, k), Nim (sort (h - k : as ++ bs))) | (as, h, bs) <- holes heaps, k <- [1 .. h]]

data Noughts = Noughts Char String deriving (Eq, Ord)

won :: String -> Bool
won [a, b, c, d, e, f, g, h, i] = any (`elem` ["XXX", "OOO"]) (rows ++ transpose rows ++ [[a, e, i], [c, e, g]])
  where rows = [[a, b, c], [d, e, f], [g, h, i]]

instance Game Noughts Int where
  moves (Noughts player cells) =
    [(length as, Noughts (if player == 'X' then 'O' else 'X') (as ++ player : bs)) | not (won cells), (as, '.', bs) <- holes cells]
  stuck (Noughts _ cells) = if won cells then Loss else Draw

main :: IO ()
main = do
  putStrLn (analyse (Nim [3, 4, 5]))
  print (and [(evalState (value (Nim hs)) Map.empty == Loss) == (foldr1 xor hs == 0) | hs <- replicateM 3 [1, 2, 3]])
  mapM_ (putStrLn . analyse) [Noughts 'O' "X........", Noughts 'X' "XO......."]
