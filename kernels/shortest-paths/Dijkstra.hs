module Dijkstra (distances) where

import Data.List (foldl')
import qualified Data.Map.Strict as Map
import qualified Data.Set as Set

-- | The least cost of reaching each node from a start.
distances :: (Ord node, Ord cost, Num cost) => (node -> [(cost, node)]) -> node -> Map.Map node cost
distances edges start = go Map.empty (Set.singleton (0, start))
  where
    go settled frontier = case Set.minView frontier of
      Nothing -> settled
      Just ((cost, node), rest)
        | Map.member node settled -> go settled rest
        | otherwise -> go (Map.insert node cost settled) (foldl' (reach cost) rest (edges node))
    reach cost frontier (step, node) = Set.insert (cost + step, node) frontier
