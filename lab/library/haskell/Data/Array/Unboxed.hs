-- | Immutable arrays of packed numbers, characters or truth values.
module Data.Array.Unboxed (UArray, module Data.Array.IArray) where

import Data.Array.IArray
import Lab.Unboxed (UArray)
