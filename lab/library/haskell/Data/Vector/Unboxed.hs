-- | Vectors of packed elements. Import it qualified.
module Data.Vector.Unboxed
  ( Vector, MVector, Unbox, length, unsafeSlice, convert,
    module Lab.Vector.Unboxed.Construction, module Lab.Vector.Unboxed.Consumption
  )
where

import Data.Vector.Generic (convert)
import Lab.Vector.Unboxed.Construction hiding (copyInto, fillFrom, fromGen, updateCopy)
import Lab.Vector.Unboxed.Consumption hiding (elementsGen, indexedGen)
import Lab.Vector.Unboxed.Storage
import Prelude ()
