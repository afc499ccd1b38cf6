-- | Indices of arrays. Tuples are numbered with the last component varying fastest.
module Data.Ix (Ix (range, index, inRange, rangeSize)) where

import Lab.Ix

instance (Ix a, Ix b) => Ix (a, b) where
  {-# INLINE index #-}
  {-# INLINE unsafeIndex #-}
  {-# INLINE inRange #-}
  range ((a, b), (a', b')) = [(i, j) | i <- range (a, a'), j <- range (b, b')]
  index bounds i = if inRange bounds i then unsafeIndex bounds i else badIndex ()
  unsafeIndex ((a, b), (a', b')) (i, j) = unsafeIndex (a, a') i * (unsafeIndex (b, b') b' + 1) + unsafeIndex (b, b') j
  inRange ((a, b), (a', b')) (i, j) = inRange (a, a') i && inRange (b, b') j

-- Wider tuples are numbered as nested pairs.
instance (Ix a, Ix b, Ix c) => Ix (a, b, c) where
  {-# INLINE unsafeIndex #-}
  {-# INLINE inRange #-}
  range (low, high) = [(i, j, k) | ((i, j), k) <- range (nest3 low, nest3 high)]
  unsafeIndex (low, high) i = unsafeIndex (nest3 low, nest3 high) (nest3 i)
  inRange (low, high) i = inRange (nest3 low, nest3 high) (nest3 i)

instance (Ix a, Ix b, Ix c, Ix d) => Ix (a, b, c, d) where
  range (low, high) = [(i, j, k, l) | ((i, j, k), l) <- range (nest4 low, nest4 high)]
  unsafeIndex (low, high) i = unsafeIndex (nest4 low, nest4 high) (nest4 i)
  inRange (low, high) i = inRange (nest4 low, nest4 high) (nest4 i)

instance (Ix a, Ix b, Ix c, Ix d, Ix e) => Ix (a, b, c, d, e) where
  range (low, high) = [(i, j, k, l, m) | ((i, j, k, l), m) <- range (nest5 low, nest5 high)]
  unsafeIndex (low, high) i = unsafeIndex (nest5 low, nest5 high) (nest5 i)
  inRange (low, high) i = inRange (nest5 low, nest5 high) (nest5 i)

nest3 :: (a, b, c) -> ((a, b), c)
nest3 (a, b, c) = ((a, b), c)

nest4 :: (a, b, c, d) -> ((a, b, c), d)
nest4 (a, b, c, d) = ((a, b, c), d)

nest5 :: (a, b, c, d, e) -> ((a, b, c, d), e)
nest5 (a, b, c, d, e) = ((a, b, c, d), e)
