{-# LANGUAGE DeriveAnyClass, DeriveGeneric #-}
import Control.DeepSeq
import Data.Containers.ListUtils
import Data.Graph
import qualified Data.IntMap.Strict as IntMap
import qualified Data.List.NonEmpty as NonEmpty
import qualified Data.Map.Strict as Map
import qualified Data.Set as Set
import GHC.Generics (Generic)

data Shape = Point | Group Int [Shape] deriving (Show, Generic, NFData)

main :: IO ()
main = do
  let m = Map.fromDescList [(3, "c"), (2, "b"), (2, "B"), (1, "a")] :: Map.Map Int String
      n = IntMap.fromListWithKey (\k new old -> k + new - old) [(1, 5), (-2, 6), (1, 7)]
  print (m, Map.updateLookupWithKey (\_ x -> Just (x ++ "!")) 1 m, Map.updateAt (\_ _ -> Nothing) 1 m, read (show m) == m)
  print (Map.mergeWithKey (\k x y -> Just (k, x ++ y)) (const Map.empty) (const Map.empty) m (Map.updateMax (const Nothing) m))
  print (n, IntMap.updateLookupWithKey (\_ x -> Just (x + 1)) 1 n, IntMap.alterF (\x -> [Nothing, fmap negate x]) 1 n)
  print (Set.disjointUnion (Set.fromList "ba") (Set.singleton ()), nubOrd "mississippi", NonEmpty.group1 (NonEmpty.fromList "aab"))
  print (force (Group 1 [Point]))
  let graph = buildG (0, 6) [(0, 1), (1, 2), (2, 0), (2, 3), (0, 3), (4, 3), (5, 5)]
  print (topSort graph, scc graph, components graph, reachable graph 1, indegree graph)
  print (stronglyConnComp [('a', 1 :: Int, [2]), ('b', 2, [1, 9]), ('c', 3, [3]), ('d', 4, [1])])
