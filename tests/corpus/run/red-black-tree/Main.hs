-- Red-black insertion by deeply nested patterns, with a hand-written Foldable.
module Main where

import Data.Foldable (foldl', toList)

data Colour = R | B deriving (Eq, Show)
data Tree a = E | T Colour (Tree a) a (Tree a) deriving Show

instance Foldable Tree where
  foldr _ z E = z
  foldr f z (T _ l x r) = foldr f (f x (foldr f z r)) l

insert :: Ord a => a -> Tree a -> Tree a
insert x t = T B l y r
  where
    T _ l y r = go t
    go E = T R E x E
    go s@(T c a v b) = case compare x v of
      LT -> balance c (go a) v b
      GT -> balance c a v (go b)
      EQ -> s

balance :: Colour -> Tree a -> a -> Tree a -> Tree a
balance colour l v r = case (colour, l, v, r) of
    (B, T R (T R a x b) y c, z, d) -> rotated a x b y c z d
    (B, T R a x (T R b y c), z, d) -> rotated a x b y c z d
    (B, a, x, T R (T R b y c) z d) -> rotated a x b y c z d
    (B, a, x, T R b y (T R c z d)) -> rotated a x b y c z d
    _ -> T colour l v r
  where rotated a x b y c z d = T R (T B a x b) y (T B c z d)

blackHeight :: Tree a -> Maybe Int
blackHeight E = Just 1
blackHeight (T c l _ r)
  | Just a <- blackHeight l, Just b <- blackHeight r, a == b = Just (a + fromEnum (c == B))
  | otherwise = Nothing

fromList :: (Foldable f, Ord a) => f a -> Tree a
fromList = foldl' (flip insert) E

main :: IO ()
main = do
  let big = fromList [n * n `mod` 1009 | n <- [1 .. 2000 :: Int]]
  print (length big, sum big, minimum big, maximum big, 4 `elem` big, blackHeight big)
  print (fromList [-1, 2, -3 :: Int])
  putStrLn (toList (fromList (fromList "mississippi")))
  print (concatMap show (fromList [(2, 'b'), (1, 'z'), (2, 'a')]), null E)
