-- Breadth-first search, Dijkstra, topological order and strong components over Map and Set.
module Main where

import Data.List (foldl', sort)
import qualified Data.Map as Map
import Data.Maybe (fromMaybe)
import qualified Data.Set as Set
import Graph

levels :: Ord v => Graph v w -> v -> [[v]]
levels g start = go (Set.singleton start) [start]
  where
    go _ [] = []
    go seen frontier = frontier : go (Set.union seen new) (Set.toAscList new)
      where new = Set.fromList (concatMap (neighbours g) frontier) `Set.difference` seen

dijkstra :: (Ord v, Ord w, Num w) => Graph v w -> v -> Map.Map v w
dijkstra g start = loop (Set.singleton (0, start)) Map.empty
  where
    loop queue done = case Set.minView queue of
      Nothing -> done
      Just ((d, v), rest)
        | v `Map.member` done -> loop rest done
        | otherwise -> loop (foldl' (\q (u, w) -> Set.insert (d + w, u) q) rest (edgesFrom g v)) (Map.insert v d done)

visit :: Ord v => Graph v w -> (Set.Set v, [v]) -> v -> (Set.Set v, [v])
visit g (seen, order) v
  | v `Set.member` seen = (seen, order)
  | otherwise = (v :) <$> foldl (visit g) (Set.insert v seen, order) (neighbours g v)

topological :: Ord v => Graph v w -> [v]
topological g = snd (foldl (visit g) (Set.empty, []) (vertices g))

components :: Ord v => Graph v w -> [[v]]
components g = filter (not . null) . snd $ foldl step (Set.empty, []) (topological g)
  where
    step (seen, found) v = let (seen', c) = visit (transposed g) (seen, []) v in (seen', sort c : found)

main :: IO ()
main = do
  let roads = fromEdges [('a', 'b', 7), ('a', 'c', 9), ('a', 'f', 14), ('b', 'd', 15), ('c', 'd', 11), ('c', 'f', 2), ('d', 'e', 6), ('f', 'e', 9.5)]
      loops = fromEdges [(a, b, ()) | (a, b) <- [(1, 2), (2, 3), (3, 1), (3, 4), (4, 5), (5, 4), (6, 5)]]
  print (levels roads 'a')
  print (dijkstra roads 'a')
  print (fromMaybe (1 / 0) (Map.lookup 'a' (dijkstra roads 'c')))
  putStrLn (topological roads)
  print (components loops)
