-- | Directed graphs as adjacency arrays, and algorithms on their depth-first forests.
module Data.Graph
  ( Graph, Bounds, Edge, Vertex, Table, Tree (..), Forest, graphFromEdges, graphFromEdges', buildG,
    vertices, edges, outdegree, indegree, transposeG, dfs, dff, topSort, reverseTopSort, components, scc,
    reachable, path, SCC (..), stronglyConnComp, stronglyConnCompR, flattenSCC, flattenSCCs
  )
where

import Control.Monad.ST
import Data.Array
import Data.Array.ST
import Data.List (sortOn)
import qualified Data.Map as Map
import Data.Maybe (mapMaybe)
import Data.Tree

type Vertex = Int

type Edge = (Vertex, Vertex)

type Bounds = (Vertex, Vertex)

type Table a = Array Vertex a

type Graph = Array Vertex [Vertex]

data SCC vertex = AcyclicSCC vertex | CyclicSCC [vertex]
  deriving (Eq, Show, Read, Functor, Foldable, Traversable)

-- | A vertex's successors come in the reverse of the order of the edges.
buildG :: Bounds -> [Edge] -> Graph
buildG extent edgeList = accumArray (\targets target -> target : targets) [] extent edgeList

-- | Vertices are numbered in the order of their keys. An edge to an unknown key is dropped.
graphFromEdges :: Ord key => [(node, key, [key])] -> (Graph, Vertex -> (node, key, [key]), key -> Maybe Vertex)
graphFromEdges nodes = (fmap (\(_, _, targets) -> mapMaybe findVertex targets) table, (table !), findVertex)
  where
    table = listArray (0, length nodes - 1) (sortOn (\(_, key, _) -> key) nodes)
    vertexByKey = Map.fromAscList [(key, vertex) | (vertex, (_, key, _)) <- assocs table]
    findVertex key = Map.lookup key vertexByKey

graphFromEdges' :: Ord key => [(node, key, [key])] -> (Graph, Vertex -> (node, key, [key]))
graphFromEdges' nodes = let (graph, findNode, _) = graphFromEdges nodes in (graph, findNode)

vertices :: Graph -> [Vertex]
vertices graph = indices graph

edges :: Graph -> [Edge]
edges graph = [(source, target) | (source, targets) <- assocs graph, target <- targets]

outdegree, indegree :: Graph -> Array Vertex Int
outdegree graph = fmap length graph
indegree graph = outdegree (transposeG graph)

transposeG :: Graph -> Graph
transposeG graph = buildG (bounds graph) [(target, source) | (source, target) <- edges graph]

dfs :: Graph -> [Vertex] -> Forest Vertex
dfs graph roots = runST (newArray (bounds graph) False >>= \visited -> visit visited [] roots)
  where
    visit :: STUArray s Vertex Bool -> Forest Vertex -> [Vertex] -> ST s (Forest Vertex)
    visit _ trees [] = return (reverse trees)
    visit visited trees (vertex : others) = readArray visited vertex >>= \case
      True -> visit visited trees others
      False -> do
        writeArray visited vertex True
        children <- visit visited [] (graph ! vertex)
        visit visited (Node vertex children : trees) others

dff :: Graph -> Forest Vertex
dff graph = dfs graph (vertices graph)

topSort, reverseTopSort :: Graph -> [Vertex]
topSort graph = foldl finish [] (dff graph)
  where
    finish finished (Node vertex children) = vertex : foldl finish finished children
reverseTopSort graph = reverse (topSort graph)

components :: Graph -> Forest Vertex
components graph = dff (accum (flip (:)) graph' [(target, source) | (source, target) <- edges graph])
  where
    graph' = fmap reverse graph

-- | Kosaraju's algorithm. The components come in reverse topological order.
scc :: Graph -> Forest Vertex
scc graph = dfs graph (topSort (transposeG graph))

reachable :: Graph -> Vertex -> [Vertex]
reachable graph vertex = concatMap flatten (dfs graph [vertex])

path :: Graph -> Vertex -> Vertex -> Bool
path graph source target = target `elem` reachable graph source

stronglyConnComp :: Ord key => [(node, key, [key])] -> [SCC node]
stronglyConnComp nodes = map (fmap (\(node, _, _) -> node)) (stronglyConnCompR nodes)

stronglyConnCompR :: Ord key => [(node, key, [key])] -> [SCC (node, key, [key])]
stronglyConnCompR nodes = map (fmap findNode . classify) (scc graph)
  where
    (graph, findNode) = graphFromEdges' nodes
    classify (Node vertex []) | vertex `notElem` graph ! vertex = AcyclicSCC vertex
    classify tree = CyclicSCC (flatten tree)

flattenSCC :: SCC vertex -> [vertex]
flattenSCC component = foldr (:) [] component

flattenSCCs :: [SCC vertex] -> [vertex]
flattenSCCs list = concatMap flattenSCC list
