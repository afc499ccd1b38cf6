{-# LANGUAGE NoImplicitPrelude #-}

-- | Types whose ranges can be numbered from 0: the indices of arrays.
module Lab.Ix (Ix (..), badIndex) where

import Lab.Base
import Lab.Char ()
import Lab.Enum
import Lab.Eq
import Lab.Error
import Lab.Num
import Lab.Show

class Ord a => Ix a where
  range :: (a, a) -> [a]
  index :: (a, a) -> a -> Int
  unsafeIndex :: (a, a) -> a -> Int
  inRange :: (a, a) -> a -> Bool
  rangeSize :: (a, a) -> Int
  index bounds i = if inRange bounds i then unsafeIndex bounds i else badIndex ()
  unsafeIndex bounds i = index bounds i
  rangeSize bounds@(_, high) = if inRange bounds high then unsafeIndex bounds high + 1 else 0

{-# NOINLINE badIndex #-}
badIndex :: () -> a
badIndex _ = error "Error in array index"

-- | 'index', with a message that names the type and shows the values.
{-# INLINE checkedIndex #-}
checkedIndex :: (Ix a, Show a) => String -> (a, a) -> a -> Int
checkedIndex name (low, high) i =
  if inRange (low, high) i then unsafeIndex (low, high) i else outOfRange name low high i

{-# NOINLINE outOfRange #-}
outOfRange :: Show a => String -> a -> a -> a -> b
outOfRange name low high i =
  error ("Ix{" ++ name ++ "}.index: Index (" ++ show i ++ ") out of range (" ++ show (low, high) ++ ")")

instance Ix Int where
  {-# INLINE index #-}
  range (low, high) = enumFromTo low high
  index bounds i = checkedIndex "Int" bounds i
  unsafeIndex (low, _) i = i - low
  inRange (low, high) i = low <= i && i <= high

instance Ix Integer where
  range (low, high) = enumFromTo low high
  index bounds i = checkedIndex "Integer" bounds i
  unsafeIndex (low, _) i = fromInteger (i - low)
  inRange (low, high) i = low <= i && i <= high

instance Ix Char where
  range (low, high) = enumFromTo low high
  index bounds i = checkedIndex "Char" bounds i
  unsafeIndex (low, _) i = ord i - ord low
  inRange (low, high) i = low <= i && i <= high

instance Ix Bool where
  range (low, high) = enumFromTo low high
  index bounds i = checkedIndex "Bool" bounds i
  unsafeIndex (low, _) i = fromEnum i - fromEnum low
  inRange (low, high) i = low <= i && i <= high

instance Ix Ordering where
  range (low, high) = enumFromTo low high
  unsafeIndex (low, _) i = fromEnum i - fromEnum low
  inRange (low, high) i = low <= i && i <= high

instance Ix () where
  range _ = [()]
  unsafeIndex _ _ = 0
  inRange _ _ = True
