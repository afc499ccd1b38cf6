-- | Mutable arrays inside a pure function.
module Data.Array.ST (STArray, STUArray, runSTArray, runSTUArray, module Data.Array.MArray) where

import Data.Array.MArray
import Lab.Array
import Lab.Mutable
import Lab.ST
import Lab.Unboxed (UArray)

{-# INLINE runSTArray #-}
runSTArray :: (forall s. ST s (STArray s i e)) -> Array i e
runSTArray m = runST (m >>= snapshot)

{-# INLINE runSTUArray #-}
runSTUArray :: (forall s. ST s (STUArray s i e)) -> UArray i e
runSTUArray m = runST (fmap (\(STUArray a) -> a) m)
