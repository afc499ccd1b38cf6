-- | Trees with any number of children.
module Data.Tree (Tree (..), Forest, unfoldTree, unfoldForest, foldTree, flatten, levels, drawTree, drawForest) where

import Control.Monad (ap)

data Tree a = Node {rootLabel :: a, subForest :: [Tree a]}
  deriving (Eq, Ord, Show, Read, Functor, Foldable, Traversable)

type Forest a = [Tree a]

instance Applicative Tree where
  pure x = Node x []
  fs <*> xs = ap fs xs

instance Monad Tree where
  Node x children >>= f = case f x of Node y first -> Node y (first ++ map (>>= f) children)

unfoldTree :: (b -> (a, [b])) -> b -> Tree a
unfoldTree f seed = let (x, seeds) = f seed in Node x (unfoldForest f seeds)

unfoldForest :: (b -> (a, [b])) -> [b] -> [Tree a]
unfoldForest f seeds = map (unfoldTree f) seeds

foldTree :: (a -> [b] -> b) -> Tree a -> b
foldTree f tree = go tree
  where
    go (Node x children) = f x (map go children)

flatten :: Tree a -> [a]
flatten tree = foldr (:) [] tree

levels :: Tree a -> [[a]]
levels tree = go [tree]
  where
    go [] = []
    go level = map rootLabel level : go (concatMap subForest level)

drawTree :: Tree String -> String
drawTree tree = unlines (foldTree (\label drawings -> lines label ++ hang drawings) tree)
  where
    hang [] = []
    hang [final] = branch "`- " "   " final
    hang (drawing : rest) = branch "+- " "|  " drawing ++ hang rest
    branch first later drawing = "|" : [(if row == 0 then first else later) ++ text | (row, text) <- zip [0 :: Int ..] drawing]

drawForest :: [Tree String] -> String
drawForest trees = unlines (map drawTree trees)
