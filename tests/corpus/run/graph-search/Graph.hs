module Graph (Graph, fromEdges, vertices, edgesFrom, neighbours, transposed) where

import Data.Map (Map)
import qualified Data.Map as Map

newtype Graph v w = Graph (Map v [(v, w)])

fromEdges :: Ord v => [(v, v, w)] -> Graph v w
fromEdges es = Graph $ Map.fromListWith (flip (++)) $ concat [[(a, [(b, w)]), (b, [])] | (a, b, w) <- es]

vertices :: Graph v w -> [v]
vertices (Graph m) = Map.keys m

edgesFrom :: Ord v => Graph v w -> v -> [(v, w)]
edgesFrom (Graph m) = (m Map.!)

neighbours :: Ord v => Graph v w -> v -> [v]
neighbours g = map fst . edgesFrom g

transposed :: Ord v => Graph v w -> Graph v w
transposed (Graph m) = fromEdges [(b, a, w) | (a, es) <- Map.assocs m, (b, w) <- es]
