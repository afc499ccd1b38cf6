module Fraction (continued) where

-- | The value of a continued fraction: [a, b, c] is a + 1 / (b + 1 / c).
continued :: Fractional a => [Int] -> a
continued [] = 0
continued [term] = fromIntegral term
continued (term : terms) = fromIntegral term + 1 / continued terms
