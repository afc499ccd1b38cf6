{-# LANGUAGE BangPatterns #-}
module Series (exponential) where

-- | Adds some more terms of the Taylor series, given the next term and the sum so far.
exponential :: Fractional a => Int -> a -> a -> a -> a -> a
exponential 0 _ _ _ !total = total
exponential left !x !k !term !total = exponential (left - 1) x (k + 1) (term * x / k) (total + term)
