-- | Mutable boxed vectors. Import it qualified.
module Data.Vector.Mutable (MVector, PrimMonad (PrimState), RealWorld, module Lab.Vector.Boxed.Mutable) where

import Control.Monad.Primitive
import Lab.Vector.Boxed.Mutable
import Lab.Vector.Boxed.Storage (MVector)
import Prelude ()
