-- | The class of "Data.Vector.Generic". No method checks an index.
module Lab.Vector.Generic.Storage (Vector (..)) where

import qualified Lab.Vector.Boxed.Storage as Boxed
import Lab.Vector.Shared
import qualified Lab.Vector.Unboxed.Storage as Unboxed
import Prelude hiding (length)

class Vector v a where
  length :: v a -> Int
  unsafeSlice :: Int -> Int -> v a -> v a

  -- | A new vector. An element of the first kind must be stored before it is loaded.
  allocate, allocateBlank :: Int -> v a

  -- | Matching on the result reads the element without evaluating it.
  load :: v a -> Int -> Done a
  store :: v a -> Int -> a -> ()

  -- | Copies the last argument into the first, at an index. They may overlap.
  moveInto :: v a -> Int -> v a -> ()

instance Vector Boxed.Vector a where
  {-# INLINE allocate #-}
  {-# INLINE load #-}
  {-# INLINE store #-}
  length v = Boxed.length v
  unsafeSlice start count v = Boxed.unsafeSlice start count v
  allocate count = Boxed.allocate count
  allocateBlank count = Boxed.allocateBlank count
  load v index = Boxed.load v index
  store v index x = Boxed.store v index x
  moveInto target index source = Boxed.moveInto target index source

instance Unboxed.Unbox a => Vector Unboxed.Vector a where
  {-# INLINE allocate #-}
  {-# INLINE load #-}
  {-# INLINE store #-}
  length v = Unboxed.length v
  unsafeSlice start count v = Unboxed.unsafeSlice start count v
  allocate count = Unboxed.allocate count
  allocateBlank count = Unboxed.allocateBlank count
  load v index = Unboxed.load v index
  store v index x = Unboxed.store v index x
  moveInto target index source = Unboxed.moveInto target index source
