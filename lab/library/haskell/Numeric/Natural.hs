-- | Non-negative integers of any size.
module Numeric.Natural (Natural, minusNaturalMaybe) where

import Data.Bits
import Data.Ix

newtype Natural = Natural Integer
  deriving newtype (Eq, Ord, Show, Real, Integral, Ix, Bits)

minusNaturalMaybe :: Natural -> Natural -> Maybe Natural
minusNaturalMaybe x y = if x < y then Nothing else Just (x - y)

instance Num Natural where
  Natural x + Natural y = Natural (x + y)
  Natural x - Natural y = fromInteger (x - y)
  Natural x * Natural y = Natural (x * y)
  abs x = x
  signum (Natural x) = Natural (signum x)
  fromInteger n = if n < 0 then error "arithmetic underflow" else Natural n

instance Enum Natural where
  succ x = x + 1
  pred x = x - 1
  toEnum n = fromIntegral n
  fromEnum (Natural x) = fromEnum x
  enumFrom (Natural x) = map Natural [x ..]
  enumFromTo (Natural x) (Natural limit) = map Natural [x .. limit]
  enumFromThen (Natural x) (Natural next) = map Natural (takeWhile (>= 0) [x, next ..])
  enumFromThenTo (Natural x) (Natural next) (Natural limit) = map Natural [x, next .. limit]

instance Read Natural where
  readsPrec precedence text = [(Natural n, rest) | (n, rest) <- readsPrec precedence text, n >= 0]
