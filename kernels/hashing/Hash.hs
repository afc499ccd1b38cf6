module Hash (hashRange) where

import Data.Bits (Bits, rotateL, shiftR, xor)
import Data.List (foldl')

mix :: (Bits w, Num w) => w -> w -> w
mix state word = scrambled `xor` (scrambled `shiftR` 15)
  where
    scrambled = ((state `rotateL` 5) `xor` word) * 2654435761

-- | A hash of the numbers from 1 to n.
hashRange :: (Bits w, Num w) => Int -> w
hashRange n = foldl' (\state k -> mix state (fromIntegral k)) 1 [1 .. n]
