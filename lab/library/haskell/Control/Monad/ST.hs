-- | Mutation inside a pure function.
module Control.Monad.ST (ST, RealWorld, runST, stToIO) where

import Lab.ST
