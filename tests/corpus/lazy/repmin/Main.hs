-- One traversal that is handed part of its own result.
module Main where

data Tree a = Leaf a | Fork (Tree a) (Tree a) deriving Show

replaceByMinimum :: Ord a => Tree a -> Tree a
replaceByMinimum tree = rebuilt
  where
    (rebuilt, least) = visit tree
    visit (Leaf x) = (Leaf least, x)
    visit (Fork left right) = (Fork left' right', min a b)
      where
        (left', a) = visit left
        (right', b) = visit right

shares :: Fractional a => [a] -> [a]
shares xs = scaled
  where
    (scaled, total) = foldr (\x (ys, subtotal) -> (x / total : ys, subtotal + x)) ([], 0) xs

main :: IO ()
main = do
  print (replaceByMinimum (Fork (Fork (Leaf 7) (Leaf 3)) (Leaf (9 :: Int))))
  print (replaceByMinimum (Fork (Leaf "pear") (Leaf "fig")))
  print (shares [1, 3, 4 :: Double])
