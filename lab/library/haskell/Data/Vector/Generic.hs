-- | Functions on boxed and unboxed vectors alike. Import it qualified.
module Data.Vector.Generic
  ( Vector, Mutable, length, unsafeSlice, convert,
    module Lab.Vector.Generic.Construction, module Lab.Vector.Generic.Consumption
  )
where

import Lab.Vector.Boxed.Instances ()
import qualified Lab.Vector.Generic.Construction as Internal (fillFrom)
import qualified Lab.Vector.Generic.Consumption as Internal (elementsGen)
import Lab.Vector.Generic.Construction hiding (copyInto, fillFrom, fromGen, updateCopy)
import Lab.Vector.Generic.Consumption hiding (elementsGen, indexedGen)
import Lab.Vector.Generic.Storage
import Lab.Vector.Shared
import Lab.Vector.Unboxed.Instances ()
import Prelude ()

{-# INLINE convert #-}
convert :: (Vector v a, Vector w a) => v a -> w a
convert vector = Internal.fillFrom (length vector) (Internal.elementsGen vector)
