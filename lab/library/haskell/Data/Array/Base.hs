-- | Arrays, with access by an unchecked offset from 0.
module Data.Array.Base
  ( module Data.Array.ST, module Data.Array.Unboxed, module Data.Array.Unsafe,
    numElements, unsafeAt, getNumElements, unsafeRead, unsafeWrite, unsafeNewArray_
  )
where

import Data.Array.ST
import Data.Array.Unboxed
import Data.Array.Unsafe
import Lab.Mutable
import Lab.Unboxed

{-# INLINE unsafeNewArray_ #-}
unsafeNewArray_ :: (MArray a e m, Ix i) => (i, i) -> m (a i e)
unsafeNewArray_ extent = newArray_ extent
