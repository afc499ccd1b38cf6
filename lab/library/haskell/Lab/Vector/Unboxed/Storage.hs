{-# LANGUAGE RoleAnnotations #-}

-- | The representation of unboxed vectors. "Lab.Vector.Generic.Storage" describes the functions.
module Lab.Vector.Unboxed.Storage (module Lab.Vector.Unboxed.Storage, Unbox) where

import Lab.Bytes
import Lab.Unbox
import Lab.Vector.Shared
import Prelude hiding (length)

-- | An offset and a length, both in elements.
data Vector a = Vector !Int !Int !Bytes

type role Vector nominal

type MVector = Mutable Vector

length :: Vector a -> Int
length (Vector _ count _) = count

unsafeSlice :: Int -> Int -> Vector a -> Vector a
unsafeSlice start count (Vector offset _ bytes) = Vector (offset + start) count bytes

{-# INLINE allocate #-}
{-# INLINE allocateBlank #-}
allocate, allocateBlank :: forall a. Unbox a => Int -> Vector a
allocate count = Vector 0 count (newElements (elementSize :: Size a) count)
allocateBlank count = allocate count

{-# INLINE load #-}
load :: Unbox a => Vector a -> Int -> Done a
load (Vector offset _ bytes) index = case readElement bytes (offset + index) of !x -> Done x

{-# INLINE store #-}
store :: Unbox a => Vector a -> Int -> a -> ()
store (Vector offset _ bytes) index x = writeElement bytes (offset + index) x

{-# INLINE moveInto #-}
moveInto :: forall a. Unbox a => Vector a -> Int -> Vector a -> ()
moveInto (Vector offset _ target) index (Vector start count source) = case elementSize :: Size a of
  Size size -> copyBytes source (size * start) target (size * (offset + index)) (size * count)
