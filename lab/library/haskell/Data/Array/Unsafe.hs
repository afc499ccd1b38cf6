-- | Freezing and thawing an array that is not used again. As in an unoptimised GHC build, both copy.
module Data.Array.Unsafe (unsafeFreeze, unsafeThaw) where

import Data.Array.IArray
import Data.Array.MArray

{-# INLINE unsafeFreeze #-}
unsafeFreeze :: (Ix i, MArray a e m, IArray b e) => a i e -> m (b i e)
unsafeFreeze a = freeze a

{-# INLINE unsafeThaw #-}
unsafeThaw :: (Ix i, IArray a e, MArray b e m) => a i e -> m (b i e)
unsafeThaw a = thaw a
