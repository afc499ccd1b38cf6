-- | Parallel annotations, with the meaning that they have on one processor.
module GHC.Conc (par, pseq, numCapabilities) where

infixr 0 `par`, `pseq`

{-# BRANCH par #-}
{-# BRANCH pseq #-}
par, pseq :: a -> b -> b
par _ result = result
pseq !_ result = result

numCapabilities :: Int
numCapabilities = 1
