-- One annotated tree that is a sequence, a priority queue or a bracket checker, by its monoid.
{-# LANGUAGE FlexibleInstances, MultiParamTypeClasses, ScopedTypeVariables #-}
module Main where

import Data.List (foldl')
import Data.Monoid
import Data.Semigroup (Max (..), Min (..), stimes)

class Monoid v => Measured v a where
  measure :: a -> v

data Tree v a = Leaf v a | Branch v (Tree v a) (Tree v a)

tag :: Tree v a -> v
tag (Leaf v _) = v
tag (Branch v _ _) = v

build :: Measured v a => [a] -> Tree v a
build [x] = Leaf (measure x) x
build xs = Branch (tag l <> tag r) l r
  where (l, r) = let (a, b) = splitAt (length xs `div` 2) xs in (build a, build b)

search :: forall v a. Monoid v => (v -> Bool) -> Tree v a -> Maybe a
search reached tree | reached (tag tree) = Just (go mempty tree)
                    | otherwise = Nothing
  where
    go :: v -> Tree v a -> a
    go _ (Leaf _ x) = x
    go before (Branch _ l r) = let upTo = before <> tag l in if reached upTo then go before l else go upTo r

newtype Size = Size Int deriving (Eq, Ord, Show)
instance Semigroup Size where Size a <> Size b = Size (a + b)
instance Monoid Size where mempty = Size 0

data Balance = Balance { closing, opening :: Int } deriving (Eq, Show)
instance Semigroup Balance where
  Balance a b <> Balance c d = Balance (a + max 0 (c - b)) (d + max 0 (b - c))
instance Monoid Balance where mempty = Balance 0 0

instance Measured Size a where measure _ = Size 1
instance (Ord a, Bounded a) => Measured (Max a) a where measure = Max
instance (Measured u a, Measured v a) => Measured (u, v) a where measure x = (measure x, measure x)
instance Measured Balance Char where
  measure '(' = Balance 0 1
  measure ')' = Balance 1 0
  measure _ = mempty

main :: IO ()
main = do
  let text = build "(a (b) z)) (c" :: Tree (Size, (Balance, Max Char)) Char
  print (tag text)
  print [search ((> Size i) . fst) text | i <- [1, 4, 99]]
  print (search ((>= Max 'b') . snd . snd) text, search ((> 0) . closing . fst . snd) text)
  print (stimes 3 (Balance 1 2), foldMap (\x -> (Just (Min x), All (x > 0), Product x)) [3, 1, 4 :: Int])
  print (appEndo (foldMap (Endo . (:)) "abc") "!", getDual (foldMap (Dual . show) [1, 2, 3]), (words <> lines) "a b")
  print (getLast (foldl' (<>) mempty (map Last [Just 1, Just 2, Nothing])), getAny (foldMap (Any . even) [1, 3]))
