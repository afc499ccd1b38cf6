-- A trie that is Foldable and Traversable through Map, and Kruskal's tree by union-find in State.
{-# LANGUAGE DeriveTraversable #-}
module Main where

import Control.Monad.State
import Data.List (sort)
import Data.Map (Map)
import qualified Data.Map as Map
import Data.Monoid (Sum (..))
import Data.Traversable (mapAccumL)

data Trie k v = Trie (Maybe v) (Map k (Trie k v)) deriving (Show, Functor, Foldable, Traversable)

instance (Ord k, Semigroup v) => Semigroup (Trie k v) where
  Trie a as <> Trie b bs = Trie (a <> b) (Map.unionWith (<>) as bs)

instance (Ord k, Semigroup v) => Monoid (Trie k v) where
  mempty = Trie Nothing Map.empty

path :: [k] -> v -> Trie k v
path ks v = foldr (\k -> Trie Nothing . Map.singleton k) (Trie (Just v) Map.empty) ks

below :: Ord k => Trie k v -> [k] -> Maybe (Trie k v)
below = foldM (\(Trie _ children) k -> Map.lookup k children)

entries :: Trie k v -> [([k], v)]
entries (Trie here children) =
  [([], v) | Just v <- [here]] ++ Map.foldrWithKey (\k t rest -> [(k : ks, v) | (ks, v) <- entries t] ++ rest) [] children

root :: Ord a => a -> State (Map a a) a
root x = do
  parent <- gets (Map.lookup x)
  case parent of
    Nothing -> return x
    Just p -> do
      r <- root p
      r <$ modify (Map.adjust (const r) x)

kruskal :: (Ord w, Ord a) => [(w, a, a)] -> [(w, a, a)]
kruskal edges = evalState (filterM joins (sort edges)) Map.empty
  where
    joins (_, a, b) = do
      ra <- root a
      rb <- root b
      when (ra /= rb) (modify (Map.insert ra rb))
      return (ra /= rb)

main :: IO ()
main = do
  let trie = getSum <$> mconcat [path w (Sum 1) | w <- words "to tea ted ten to in inn tea to"] :: Trie Char Int
  print (entries trie)
  print (entries <$> below trie "te", sum <$> below trie "x", length trie, maximum trie)
  print (entries <$> mapAccumL (\n v -> (n + v, n)) 0 trie)
  print (below trie "in")
  print (kruskal [((a * 7 + b * 13) `mod` 17, a, b) | a <- [1 .. 7 :: Int], b <- [a + 1 .. 7]])
