module Series (scaledE) where

-- | The terms low + 1 to high of the series for e, times low!, as one fraction.
-- Splitting in halves keeps the two factors of each product alike in size.
terms :: Num a => Int -> Int -> (a, a)
terms low high
  | high - low <= 1 = (1, fromIntegral high)
  | otherwise = case (terms low middle, terms middle high) of
      ((p, q), (r, s)) -> (p * s + r, q * s)
  where
    middle = (low + high) `quot` 2

-- | The whole part of e * 10^digits. As many terms as digits are enough from 30 digits on.
scaledE :: Integral a => Int -> a
scaledE digits = case terms 0 (max 30 digits) of
  (p, q) -> (10 ^ digits * (p + q)) `quot` q
