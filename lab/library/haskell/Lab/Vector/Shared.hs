{-# LANGUAGE RoleAnnotations #-}

-- | What the kinds of vector share.
module Lab.Vector.Shared (Mutable (..), checkIndex, checkSlice, emptyVector, Done (..), each, positions) where

import Lab.Array (each, positions)
import Lab.IO (Done (..))
import Lab.Prim

-- | A mutable vector is an immutable one that is written in place.
newtype Mutable v s a = Mutable (v a)

type role Mutable representational nominal nominal

{-# INLINE checkIndex #-}
checkIndex :: Int -> Int -> Int
checkIndex index count = if primWordLt index count then index else outOfBounds index count

{-# NOINLINE outOfBounds #-}
outOfBounds :: Int -> Int -> a
outOfBounds index count = error ("index out of bounds " ++ show (index, count))

-- | Gives @start@, if @size@ elements from there lie within @count@.
checkSlice :: Int -> Int -> Int -> Int
checkSlice start size count
  | start >= 0 && size >= 0 && size <= count - start = start
  | otherwise = error ("invalid slice " ++ show (start, size, count))

{-# NOINLINE emptyVector #-}
emptyVector :: String -> a
emptyVector function = error (function ++ ": empty vector")
