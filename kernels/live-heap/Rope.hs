module Rope (Rope, generate, prefixSums, total) where

data Rope a = Item !a | Join !(Rope a) !(Rope a)

generate :: (Int -> a) -> Int -> Int -> Rope a
generate item low high
  | low >= high = Item (item low)
  | otherwise = Join (generate item low middle) (generate item (middle + 1) high)
  where
    middle = (low + high) `quot` 2

data Scanned a = Scanned !a !(Rope a)

-- | Replaces each item by the sum of the items up to it.
prefixSums :: Num a => Rope a -> Rope a
prefixSums rope = case scan 0 rope of Scanned _ sums -> sums

scan :: Num a => a -> Rope a -> Scanned a
scan before (Item x) = let after = before + x in Scanned after (Item after)
scan before (Join left right) = case scan before left of
  Scanned middle left' -> case scan middle right of
    Scanned after right' -> Scanned after (Join left' right')

total :: Num a => Rope a -> a
total (Item x) = x
total (Join left right) = total left + total right
