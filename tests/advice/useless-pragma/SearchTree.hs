module SearchTree (Tree (..), insert, insertAll, member, delete, between, size) where

data Tree a = Leaf | Node !(Tree a) !a !(Tree a)

insert :: Ord a => a -> Tree a -> Tree a
insert x Leaf = Node Leaf x Leaf
insert x tree@(Node left y right)
  | x < y = Node (insert x left) y right
  | x > y = Node left y (insert x right)
  | otherwise = tree
{-# SPECIALIZE insert :: Word -> Tree Word -> Tree Word #-}

insertAll :: Ord a => [a] -> Tree a -> Tree a
insertAll [] tree = tree
insertAll (x : xs) tree = insertAll xs $! insert x tree

member :: Ord a => a -> Tree a -> Bool
member _ Leaf = False
member x (Node left y right)
  | x < y = member x left
  | x > y = member x right
  | otherwise = True

delete :: Ord a => a -> Tree a -> Tree a
delete _ Leaf = Leaf
delete x (Node left y right) = case compare x y of
  LT -> Node (delete x left) y right
  GT -> Node left y (delete x right)
  EQ -> graft left right

-- | Joins two trees, the first of which holds the smaller keys.
graft :: Tree a -> Tree a -> Tree a
graft smaller Leaf = smaller
graft smaller (Node left y right) = Node (graft smaller left) y right

between :: Ord a => a -> a -> Tree a -> [a]
between _ _ Leaf = []
between low high (Node left y right)
  | y < low = between low high right
  | y > high = between low high left
  | otherwise = between low high left ++ y : between low high right

size :: Tree a -> Int
size Leaf = 0
size (Node left _ right) = size left + 1 + size right
