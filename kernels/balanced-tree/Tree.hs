module Tree (Tree, empty, insert, member, height) where

-- | An AVL tree. A node holds its height.
data Tree a = Leaf | Node !Int !(Tree a) !a !(Tree a)

empty :: Tree a
empty = Leaf

height :: Tree a -> Int
height Leaf = 0
height (Node h _ _ _) = h

member :: Ord a => a -> Tree a -> Bool
member _ Leaf = False
member x (Node _ left y right) = case compare x y of
  LT -> member x left
  EQ -> True
  GT -> member x right

insert :: Ord a => a -> Tree a -> Tree a
insert x Leaf = Node 1 Leaf x Leaf
insert x tree@(Node _ left y right) = case compare x y of
  LT -> balance (insert x left) y right
  EQ -> tree
  GT -> balance left y (insert x right)

node :: Tree a -> a -> Tree a -> Tree a
node left x right = Node (1 + max (height left) (height right)) left x right

balance :: Tree a -> a -> Tree a -> Tree a
balance (Node h a x b) y c
  | h > height c + 1 = case b of
      Node hb b1 z b2 | hb > height a -> node (node a x b1) z (node b2 y c)
      _ -> node a x (node b y c)
balance a x (Node h b y c)
  | h > height a + 1 = case b of
      Node hb b1 z b2 | hb > height c -> node (node a x b1) z (node b2 y c)
      _ -> node (node a x b) y c
balance left x right = node left x right
