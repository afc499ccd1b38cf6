module Distance (editDistance) where

import Data.Array

-- | The least cost of turning one list into another, given the costs of a gap and of a change.
editDistance :: (Eq item, Ord cost, Num cost) => cost -> cost -> [item] -> [item] -> cost
editDistance gap change source target = table ! (rows, columns)
  where
    rows = length source
    columns = length target
    xs = listArray (1, rows) source
    ys = listArray (1, columns) target
    table = listArray ((0, 0), (rows, columns)) [cell i j | i <- [0 .. rows], j <- [0 .. columns]]

    cell i 0 = gap * fromIntegral i
    cell 0 j = gap * fromIntegral j
    cell i j = min (diagonal + table ! (i - 1, j - 1)) (gap + min (table ! (i - 1, j)) (table ! (i, j - 1)))
      where
        diagonal = if xs ! i == ys ! j then 0 else change
