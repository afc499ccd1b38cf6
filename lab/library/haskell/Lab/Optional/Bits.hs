-- | Recent additions to "Data.Bits", which older programs define for themselves.
module Lab.Optional.Bits (oneBits, (.^.), (.<<.), (.>>.), (!<<.), (!>>.)) where

import Lab.Bits

infixl 6 .^.
infixl 8 .<<., .>>., !<<., !>>.

oneBits :: FiniteBits a => a
oneBits = complement zeroBits

{-# INLINE (.^.) #-}
(.^.) :: Bits a => a -> a -> a
x .^. y = xor x y

{-# INLINE (.<<.) #-}
{-# INLINE (.>>.) #-}
{-# INLINE (!<<.) #-}
{-# INLINE (!>>.) #-}
(.<<.), (.>>.), (!<<.), (!>>.) :: Bits a => a -> Int -> a
(.<<.) x n = shiftL x n
(.>>.) x n = shiftR x n
(!<<.) x n = unsafeShiftL x n
(!>>.) x n = unsafeShiftR x n
