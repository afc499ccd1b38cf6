-- | The representation of boxed vectors. "Lab.Vector.Generic.Storage" describes the functions.
module Lab.Vector.Boxed.Storage where

import Lab.Array (filled)
import Lab.Mutable (Element (..), unsetElement)
import Lab.Prim
import Lab.Vector.Shared
import Prelude hiding (length)

-- | An offset and a length.
data Vector a = Vector !Int !Int !(Slots (Element a))

type MVector = Mutable Vector

length :: Vector a -> Int
length (Vector _ count _) = count

unsafeSlice :: Int -> Int -> Vector a -> Vector a
unsafeSlice start count (Vector offset _ slots) = Vector (offset + start) count slots

allocate, allocateBlank :: Int -> Vector a
allocate count = Vector 0 count (primSlotsNew (checkSlice count 0 0x1000000000000))
allocateBlank count = Vector 0 count (filled (checkSlice count 0 0x1000000000000) Unset)

{-# INLINE load #-}
load :: Vector a -> Int -> Done a
load (Vector offset _ slots) index = case primSlotsRead slots (offset + index) of
  Element x -> Done x
  Unset -> Done (unsetElement ())

{-# INLINE store #-}
store :: Vector a -> Int -> a -> ()
store (Vector offset _ slots) index x = primSlotsWrite slots (offset + index) $! Element x

moveInto :: Vector a -> Int -> Vector a -> ()
moveInto (Vector offset _ target) index (Vector start count source) = each (positions count) (\step ->
  let !k = if offset + index <= start then step else count - 1 - step
   in primSlotsWrite target (offset + index + k) $! primSlotsRead source (start + k))
