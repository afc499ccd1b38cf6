{-# LANGUAGE NoImplicitPrelude #-}

-- | Word, which the Prelude exports.
module Lab.Word (Word) where

import Lab.Bits
import Lab.Enum
import Lab.Eq
import Lab.Ix
import Lab.Num
import Lab.Read
import Lab.Real
import Lab.Show
import Lab.Sized

data Unsigned

instance Width Unsigned where
  width _ = 64
  signed _ = False
  typeName _ = "Word"

newtype Word = Word (Sized Unsigned)
  deriving newtype (Eq, Ord, Show, Read, Bounded, Enum, Num, Real, Integral, Ix, Bits, FiniteBits)
