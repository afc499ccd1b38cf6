-- | Signed integers of fixed width.
module Data.Int (Int, Int8, Int16, Int32, Int64) where

import Lab.Bits
import Lab.Ix
import Lab.Read
import Lab.Sized

data Signed8

instance Width Signed8 where
  width _ = 8
  signed _ = True
  typeName _ = "Int8"

newtype Int8 = Int8 (Sized Signed8)
  deriving newtype (Eq, Ord, Show, Read, Bounded, Enum, Num, Real, Integral, Ix, Bits, FiniteBits)

data Signed16

instance Width Signed16 where
  width _ = 16
  signed _ = True
  typeName _ = "Int16"

newtype Int16 = Int16 (Sized Signed16)
  deriving newtype (Eq, Ord, Show, Read, Bounded, Enum, Num, Real, Integral, Ix, Bits, FiniteBits)

data Signed32

instance Width Signed32 where
  width _ = 32
  signed _ = True
  typeName _ = "Int32"

newtype Int32 = Int32 (Sized Signed32)
  deriving newtype (Eq, Ord, Show, Read, Bounded, Enum, Num, Real, Integral, Ix, Bits, FiniteBits)

data Signed64

instance Width Signed64 where
  width _ = 64
  signed _ = True
  typeName _ = "Int64"

newtype Int64 = Int64 (Sized Signed64)
  deriving newtype (Eq, Ord, Show, Read, Bounded, Enum, Num, Real, Integral, Ix, Bits, FiniteBits)
