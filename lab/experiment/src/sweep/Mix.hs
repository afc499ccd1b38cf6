module Mix (Step (..), mix, scramble) where

import Data.Bits (shiftR, xor)

class Step a where
  step :: a -> a
  finish :: a -> Int

-- | Kept out of line, so that each copy can be seen and sized.
mix :: Step a => a -> Int
mix x = finish (step (step (step (step x))))
{-# NOINLINE mix #-}

scramble :: Int -> Int -> Int
scramble factor x = (x `xor` (x `shiftR` 29)) * factor
{-# INLINE scramble #-}
