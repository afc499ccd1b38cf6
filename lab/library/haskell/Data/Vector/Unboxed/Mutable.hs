-- | Mutable unboxed vectors. Import it qualified.
module Data.Vector.Unboxed.Mutable (MVector, Unbox, PrimMonad (PrimState), RealWorld, module Lab.Vector.Unboxed.Mutable) where

import Control.Monad.Primitive
import Lab.Vector.Unboxed.Mutable
import Lab.Vector.Unboxed.Storage (MVector, Unbox)
import Prelude ()
