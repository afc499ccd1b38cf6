{-# LANGUAGE BangPatterns, FlexibleContexts #-}
module Countdown (countdown) where

import Data.Bits (xor)
import Effects (MonadState (..))

-- | Counts the state down to 0. The checksum keeps the loop from becoming a formula.
countdown :: MonadState Int m => Int -> m Int
countdown !checksum = do
  n <- get
  if n <= 0
    then pure checksum
    else do
      put $! n - 1
      countdown ((checksum * 31) `xor` n)
