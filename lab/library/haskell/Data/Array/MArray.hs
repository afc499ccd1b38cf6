-- | The functions on mutable arrays of every kind.
module Data.Array.MArray
  ( module Data.Ix, MArray (getBounds, newArray, newArray_), newListArray, readArray, writeArray,
    getElems, getAssocs, mapArray, mapIndices, freeze, thaw, module Lab.Optional.MArray
  )
where

import Data.Ix
import Lab.Array
import Lab.Gen
import Lab.Mutable
import Lab.Optional.MArray
import Lab.Twins
import Lab.Unboxed (IArray (fromArray, toArray))

{-# FUSE newListArray newListArrayGen #-}
newListArray :: (MArray a e m, Ix i) => (i, i) -> [e] -> m (a i e)
newListArray extent list = newListArrayGen extent (genFromList list)

{-# INLINE newListArrayGen #-}
newListArrayGen :: (MArray a e m, Ix i) => (i, i) -> Gen e -> m (a i e)
newListArrayGen extent gen = newArray_ extent >>= \a ->
  runGen (takeGen (sizeOf extent) gen) (\x !k next -> unsafeWrite a k x >>= \_ -> next (k + 1)) (\_ -> return a) 0

{-# INLINE readArray #-}
readArray :: (MArray a e m, Ix i) => a i e -> i -> m e
readArray a i = do
  extent <- getBounds a
  size <- getNumElements a
  unsafeRead a $! position extent size i

{-# INLINE writeArray #-}
writeArray :: (MArray a e m, Ix i) => a i e -> i -> e -> m ()
writeArray a i x = do
  extent <- getBounds a
  size <- getNumElements a
  let !k = position extent size i
  unsafeWrite a k x

{-# INLINE getElems #-}
getElems :: (MArray a e m, Ix i) => a i e -> m [e]
getElems a = elems <$> snapshot a

{-# INLINE getAssocs #-}
getAssocs :: (MArray a e m, Ix i) => a i e -> m [(i, e)]
getAssocs a = assocs <$> snapshot a

{-# INLINE mapArray #-}
mapArray :: (MArray a x m, MArray a e m, Ix i) => (x -> e) -> a i x -> m (a i e)
mapArray f a = snapshot a >>= \old -> restore (fmap f old)

mapIndices :: (MArray a e m, Ix i, Ix j) => (i, i) -> (i -> j) -> a j e -> m (a i e)
mapIndices extent f a = snapshot a >>= \old -> restore (ixmap extent f old)

{-# INLINE freeze #-}
freeze :: (Ix i, MArray a e m, IArray b e) => a i e -> m (b i e)
freeze a = snapshot a >>= \fresh -> return $! fromArray fresh

{-# INLINE thaw #-}
thaw :: (Ix i, IArray a e, MArray b e m) => a i e -> m (b i e)
thaw a = restore (toArray a)
