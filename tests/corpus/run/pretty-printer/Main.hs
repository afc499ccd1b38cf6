-- A pretty printer in a hierarchy of modules, with re-exports and an instance declared apart from its type.
module Main (main) where

import qualified Text.Layout as L
import Text.Layout (Pretty (..), (<+>))

data Tree a = Node a [Tree a]

instance Pretty a => Pretty (Tree a) where
  pretty (Node a []) = pretty a
  pretty (Node a children) = pretty a <+> pretty children

main :: IO ()
main = sequence_
  [ putStrLn (L.render width (pretty tree))
  | let tree = Node (Left "root") [Node (Right n) [Node (Right (n * k)) [] | k <- [10, 20, 30]] | n <- [1, 2 :: Int]]
  , width <- [80, 24, 10]
  ]
