-- | A recent addition to "Data.Ord", which older programs define for themselves.
module Lab.Optional.Ord (clamp) where

{-# INLINE clamp #-}
clamp :: Ord a => (a, a) -> a -> a
clamp (low, high) x = min high (max x low)
