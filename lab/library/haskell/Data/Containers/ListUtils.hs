-- | Removing duplicates from a list in @O(n log n)@, lazily and in order.
module Data.Containers.ListUtils (nubOrd, nubOrdOn, nubInt, nubIntOn) where

import qualified Data.Set as Set

{-# INLINABLE nubOrd #-}
nubOrd :: Ord a => [a] -> [a]
nubOrd list = nubOrdOn id list

{-# INLINE nubOrdOn #-}
nubOrdOn :: Ord b => (a -> b) -> [a] -> [a]
nubOrdOn key list = go Set.empty list
  where
    go _ [] = []
    go seen (x : xs) = let k = key x in if Set.member k seen then go seen xs else x : go (Set.insert k seen) xs

nubInt :: [Int] -> [Int]
nubInt list = nubOrd list

nubIntOn :: (a -> Int) -> [a] -> [a]
nubIntOn key list = nubOrdOn key list
