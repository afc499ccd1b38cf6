-- | Recent additions to "Data.Array.IArray", which older programs define for themselves.
module Lab.Optional.IArray (genArray, (!?)) where

import Data.Ix
import Lab.Array (position)
import Lab.Gen
import Lab.Unboxed

infixl 9 !?

{-# INLINE genArray #-}
genArray :: (IArray a e, Ix i) => (i, i) -> (i -> e) -> a i e
genArray extent f = fromElements extent (mapGen f (genFromList (range extent)))

{-# INLINE (!?) #-}
(!?) :: (IArray a e, Ix i) => a i e -> i -> Maybe e
a !? i = if inRange (bounds a) i then Just (unsafeAt a (position (bounds a) (numElements a) i)) else Nothing
