-- One constructor class, three heaps, and sorting that picks among them by type.
{-# LANGUAGE ScopedTypeVariables, TypeApplications, AllowAmbiguousTypes #-}
module Main where

import Data.List (sort, unfoldr)

class Heap h where
  none :: h a
  one :: a -> h a
  meld :: Ord a => h a -> h a -> h a
  pop :: Ord a => h a -> Maybe (a, h a)

  push :: Ord a => a -> h a -> h a
  push = meld . one
  {-# MINIMAL none, one, meld, pop #-}

data Leftist a = Tip | Bin {-# UNPACK #-} !Int a !(Leftist a) !(Leftist a)

instance Heap Leftist where
  none = Tip
  one x = Bin 1 x Tip Tip
  meld Tip h = h
  meld h Tip = h
  meld p@(Bin _ x a b) q@(Bin _ y _ _)
    | x > y = meld q p
    | rank a >= rank m = Bin (rank m + 1) x a m
    | otherwise = Bin (rank a + 1) x m a
    where m = meld b q
          rank Tip = 0
          rank (Bin r _ _ _) = r
  pop Tip = Nothing
  pop (Bin _ x a b) = Just (x, meld a b)

data Pairing a = Empty | a :< [Pairing a]

instance Heap Pairing where
  none = Empty
  one = (:< [])
  Empty `meld` h = h
  h `meld` Empty = h
  p@(x :< ps) `meld` q@(y :< qs) = if x <= y then x :< (q : ps) else y :< (p : qs)
  pop Empty = Nothing
  pop (x :< hs) = Just (x, pairs hs)
    where pairs (a : b : rest) = (a `meld` b) `meld` pairs rest
          pairs rest = foldr meld Empty rest

instance Heap [] where
  none = []
  one = pure
  meld xs ys = sort (xs ++ ys)
  pop xs = case xs of [] -> Nothing; y : ys -> Just (y, ys)
  push x xs = let (a, b) = span (< x) xs in a ++ x : b

heapSort :: forall h a. (Heap h, Ord a) => [a] -> [a]
heapSort = unfoldr pop . foldr push (none :: h a)

data Queue a = Queue [a] [a]

josephus :: Int -> Int -> [Int]
josephus n k = go 1 (Queue [1 .. n] [])
  where
    go _ (Queue [] []) = []
    go i (Queue [] back) = go i (Queue (reverse back) [])
    go i (Queue (x : front) back)
      | i == k = x : go 1 (Queue front back)
      | otherwise = go (i + 1) (Queue front (x : back))

main :: IO ()
main = do
  let numbers = take 300 (iterate (\x -> (x * 75 + 74) `mod` 65537) (1 :: Int))
  print [sorter numbers == sort numbers | sorter <- [heapSort @Leftist, heapSort @Pairing, heapSort @[]]]
  print (heapSort @Pairing (words "the quick brown fox"), heapSort @Leftist @Double [2.5, -1, 1e-2])
  print (josephus 10 3)
