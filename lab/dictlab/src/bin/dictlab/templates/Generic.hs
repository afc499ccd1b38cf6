module Generic (checksum) where

-- | Overloaded, so each strategy compiles it differently.
checksum :: (Ord a, Num a) => a -> a
checksum n = go 0 1
  where
    go total k
      | k > n = total
      | otherwise = go (total * 31 + k) (k + 1)
