-- | Exact fractions.
module Data.Ratio (Ratio, Rational, (%), numerator, denominator, approxRational) where

import Lab.Real

-- | The simplest fraction that is within the tolerance.
approxRational :: RealFrac a => a -> a -> Rational
approxRational x tolerance = simplest (toRational x - slack) (toRational x + slack)
  where
    slack = abs (toRational tolerance)

simplest :: Rational -> Rational -> Rational
simplest low high
  | high < 0 = negate (simplest (negate high) (negate low))
  | low <= 0 = 0
  | whole == low = low
  | whole + 1 <= high = whole + 1
  | otherwise = whole + recip (simplest (recip (high - whole)) (recip (low - whole)))
  where
    whole = fromInteger (floor low)
