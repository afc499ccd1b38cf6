{-# LANGUAGE NoImplicitPrelude #-}

-- | Numbers as strings of bits, in two's complement.
module Lab.Bits where

import Lab.Base
import Lab.Eq
import Lab.Error
import Lab.Num
import Lab.Prim

infixl 8 `shift`, `rotate`, `shiftL`, `shiftR`, `unsafeShiftL`, `unsafeShiftR`, `rotateL`, `rotateR`
infixl 7 .&.
infixl 6 `xor`
infixl 5 .|.

class Eq a => Bits a where
  (.&.), (.|.), xor :: a -> a -> a
  complement :: a -> a
  shift, rotate :: a -> Int -> a
  zeroBits :: a
  bit :: Int -> a
  setBit, clearBit, complementBit :: a -> Int -> a
  testBit :: a -> Int -> Bool
  bitSizeMaybe :: a -> Maybe Int
  bitSize :: a -> Int
  isSigned :: a -> Bool
  shiftL, unsafeShiftL, shiftR, unsafeShiftR, rotateL, rotateR :: a -> Int -> a
  popCount :: a -> Int
  {-# INLINE shift #-}
  {-# INLINE rotate #-}
  {-# INLINE setBit #-}
  {-# INLINE clearBit #-}
  {-# INLINE complementBit #-}
  {-# INLINE shiftL #-}
  {-# INLINE unsafeShiftL #-}
  {-# INLINE shiftR #-}
  {-# INLINE unsafeShiftR #-}
  {-# INLINE rotateL #-}
  {-# INLINE rotateR #-}
  shift x n = if n < 0 then shiftR x (negate n) else shiftL x n
  rotate x n = if n < 0 then rotateR x (negate n) else rotateL x n
  zeroBits = clearBit (bit 0) 0
  setBit x n = x .|. bit n
  clearBit x n = x .&. complement (bit n)
  complementBit x n = x `xor` bit n
  bitSize x = fromMaybe (error "bitSize is undefined") (bitSizeMaybe x)
  shiftL x n = shift x n
  unsafeShiftL x n = shiftL x n
  shiftR x n = shift x (negate n)
  unsafeShiftR x n = shiftR x n
  rotateL x n = rotate x n
  rotateR x n = rotate x (negate n)

class Bits b => FiniteBits b where
  finiteBitSize :: b -> Int
  countLeadingZeros, countTrailingZeros :: b -> Int
  countLeadingZeros x = go 0
    where
      go n = if n == finiteBitSize x || testBit x (finiteBitSize x - 1 - n) then n else go (n + 1)
  countTrailingZeros x = go 0
    where
      go n = if n == finiteBitSize x || testBit x n then n else go (n + 1)

-- | The first result for a count that the shift primitives take, the second for a longer shift.
{-# BRANCH byCount #-}
byCount :: Int -> a -> a -> a
byCount n short long = if primWordLt n 64 then short else if n < 0 then overflow () else long

instance Bits Int where
  x .&. y = primIntAnd x y
  x .|. y = primIntOr x y
  xor x y = primIntXor x y
  complement x = primIntXor x (-1)
  rotate x n = primIntShiftLeft x n .|. primWordShiftRight x (negate n)
  zeroBits = 0
  bit n = shiftL 1 n
  testBit x n = x .&. bit n /= 0
  bitSizeMaybe _ = Just 64
  isSigned _ = True
  {-# INLINE shiftL #-}
  {-# INLINE shiftR #-}
  shiftL x n = byCount n (primIntShiftLeft x n) 0
  shiftR x n = byCount n (primIntShiftRight x n) (primIntShiftRight x 63)
  unsafeShiftL x n = primIntShiftLeft x n
  unsafeShiftR x n = primIntShiftRight x n
  popCount x = primIntPopCount x

instance FiniteBits Int where
  finiteBitSize _ = 64
  countLeadingZeros x = primIntLeadingZeros x
  countTrailingZeros x = primIntTrailingZeros x

instance Bits Integer where
  x .&. y = primIntegerAnd x y
  x .|. y = primIntegerOr x y
  xor x y = primIntegerXor x y
  complement x = -1 - x
  rotate x n = shift x n
  zeroBits = 0
  bit n = shiftL 1 n
  testBit x n = shiftR x n .&. 1 /= 0
  bitSizeMaybe _ = Nothing
  isSigned _ = True
  shiftL x n = if n < 0 then overflow () else primIntegerShiftLeft x n
  shiftR x n = if n < 0 then overflow () else primIntegerShiftRight x n
  popCount x = if x < 0 then negate (primIntegerPopCount x) else primIntegerPopCount x

instance Bits Bool where
  x .&. y = x && y
  x .|. y = x || y
  xor x y = x /= y
  complement x = not x
  shift x n = x && n == 0
  rotate x _ = x
  bit n = n == 0
  testBit x n = x && n == 0
  bitSizeMaybe _ = Just 1
  isSigned _ = False
  popCount x = if x then 1 else 0

instance FiniteBits Bool where
  finiteBitSize _ = 1
