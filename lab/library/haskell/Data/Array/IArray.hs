-- | The functions of "Data.Array", for boxed and unboxed arrays alike.
module Data.Array.IArray
  ( module Data.Ix, IArray, Array, array, listArray, accumArray, (!), bounds, indices, elems, assocs,
    (//), accum, amap, ixmap, module Lab.Optional.IArray
  )
where

import Data.Ix
import Lab.Array (Array, position)
import Lab.Gen
import Lab.Optional.IArray
import Lab.Unboxed

infixl 9 !, //

{-# FUSE array arrayGen #-}
array :: (IArray a e, Ix i) => (i, i) -> [(i, e)] -> a i e
array extent pairs = fromPairs extent (genFromList pairs)

{-# INLINE arrayGen #-}
arrayGen :: (IArray a e, Ix i) => (i, i) -> Gen (i, e) -> a i e
arrayGen extent pairs = fromPairs extent pairs

{-# FUSE listArray listArrayGen #-}
listArray :: (IArray a e, Ix i) => (i, i) -> [e] -> a i e
listArray extent list = fromElements extent (genFromList list)

{-# INLINE listArrayGen #-}
listArrayGen :: (IArray a e, Ix i) => (i, i) -> Gen e -> a i e
listArrayGen extent gen = fromElements extent gen

{-# FUSE accumArray accumArrayGen #-}
accumArray :: (IArray a e, Ix i) => (e -> x -> e) -> e -> (i, i) -> [(i, x)] -> a i e
accumArray f start extent pairs = accumulateNew f start extent (genFromList pairs)

{-# INLINE accumArrayGen #-}
accumArrayGen :: (IArray a e, Ix i) => (e -> x -> e) -> e -> (i, i) -> Gen (i, x) -> a i e
accumArrayGen f start extent pairs = accumulateNew f start extent pairs

{-# INLINE (!) #-}
(!) :: (IArray a e, Ix i) => a i e -> i -> e
a ! i = unsafeAt a $! position (bounds a) (numElements a) i

{-# INLINE indices #-}
indices :: (IArray a e, Ix i) => a i e -> [i]
indices a = range (bounds a)

{-# FUSE elems elemsGen #-}
{-# INLINE elems #-}
elems :: (IArray a e, Ix i) => a i e -> [e]
elems a = genToList (listElements a)

{-# INLINE elemsGen #-}
elemsGen :: (IArray a e, Ix i) => a i e -> Gen e
elemsGen a = listElements a

{-# INLINE assocs #-}
assocs :: (IArray a e, Ix i) => a i e -> [(i, e)]
assocs a = zip (indices a) (elems a)

{-# INLINE (//) #-}
(//) :: (IArray a e, Ix i) => a i e -> [(i, e)] -> a i e
a // pairs = replaceElements a pairs

{-# INLINE accum #-}
accum :: (IArray a e, Ix i) => (e -> x -> e) -> a i e -> [(i, x)] -> a i e
accum f a pairs = accumulateCopy f a pairs

{-# INLINE amap #-}
amap :: (IArray a x, IArray a e, Ix i) => (x -> e) -> a i x -> a i e
amap f a = fromElements (bounds a) (mapGen f (listElements a))

{-# INLINE ixmap #-}
ixmap :: (IArray a e, Ix i, Ix j) => (i, i) -> (i -> j) -> a j e -> a i e
ixmap extent f a = listArray extent [a ! f i | i <- range extent]
