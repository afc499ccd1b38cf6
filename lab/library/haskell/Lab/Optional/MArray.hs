-- | Recent additions to "Data.Array.MArray", which older programs define for themselves.
module Lab.Optional.MArray (modifyArray, modifyArray') where

import Data.Ix
import Lab.Array (position)
import Lab.Mutable

{-# INLINE modifyArray #-}
{-# INLINE modifyArray' #-}
modifyArray, modifyArray' :: (MArray a e m, Ix i) => a i e -> i -> (e -> e) -> m ()
modifyArray a i f = modifyWith a i (\write x -> write (f x))
modifyArray' a i f = modifyWith a i (\write x -> write $! f x)

{-# INLINE modifyWith #-}
modifyWith :: (MArray a e m, Ix i) => a i e -> i -> ((e -> m ()) -> e -> m ()) -> m ()
modifyWith a i update = do
  extent <- getBounds a
  size <- getNumElements a
  let !k = position extent size i
  unsafeRead a k >>= update (unsafeWrite a k)
