module Modular (Modular (..)) where

-- | Integers modulo the prime 1000000007.
newtype Modular = Modular Int deriving (Show)

instance Num Modular where
  Modular a + Modular b = Modular ((a + b) `rem` 1000000007)
  Modular a * Modular b = Modular ((a * b) `rem` 1000000007)
  negate (Modular a) = Modular (negate a `mod` 1000000007)
  fromInteger k = Modular (fromInteger (k `mod` 1000000007))
  abs = id
  signum (Modular a) = Modular (signum a)
