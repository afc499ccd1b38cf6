-- | Integers in any base.
module Lab.Radix (showIntAtBase, readInt) where

showIntAtBase :: Integral a => a -> (Int -> Char) -> a -> ShowS
showIntAtBase base digit number after
  | base <= 1 = error ("Numeric.showIntAtBase: applied to unsupported base " ++ show (toInteger base))
  | number < 0 = error ("Numeric.showIntAtBase: applied to negative number " ++ show (toInteger number))
  | otherwise = go number after
  where
    go n rest = case quotRem n base of
      (q, r) -> (if q == 0 then id else go q) (digit (fromIntegral r) : rest)

readInt :: Num a => a -> (Char -> Bool) -> (Char -> Int) -> ReadS a
readInt base valid value text = case span valid text of
  ([], _) -> []
  (ds, rest) -> [(foldl (\total d -> total * base + fromIntegral (value d)) 0 ds, rest)]
