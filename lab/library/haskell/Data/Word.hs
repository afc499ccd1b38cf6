-- | Unsigned integers of fixed width.
module Data.Word (Word, Word8, Word16, Word32, Word64) where

import Lab.Bits
import Lab.Ix
import Lab.Read
import Lab.Sized

data Unsigned8

instance Width Unsigned8 where
  width _ = 8
  signed _ = False
  typeName _ = "Word8"

newtype Word8 = Word8 (Sized Unsigned8)
  deriving newtype (Eq, Ord, Show, Read, Bounded, Enum, Num, Real, Integral, Ix, Bits, FiniteBits)

data Unsigned16

instance Width Unsigned16 where
  width _ = 16
  signed _ = False
  typeName _ = "Word16"

newtype Word16 = Word16 (Sized Unsigned16)
  deriving newtype (Eq, Ord, Show, Read, Bounded, Enum, Num, Real, Integral, Ix, Bits, FiniteBits)

data Unsigned32

instance Width Unsigned32 where
  width _ = 32
  signed _ = False
  typeName _ = "Word32"

newtype Word32 = Word32 (Sized Unsigned32)
  deriving newtype (Eq, Ord, Show, Read, Bounded, Enum, Num, Real, Integral, Ix, Bits, FiniteBits)

data Unsigned64

instance Width Unsigned64 where
  width _ = 64
  signed _ = False
  typeName _ = "Word64"

newtype Word64 = Word64 (Sized Unsigned64)
  deriving newtype (Eq, Ord, Show, Read, Bounded, Enum, Num, Real, Integral, Ix, Bits, FiniteBits)
