-- | An unchecked cast. As in GHC, it is defined only between types that have the same representation.
module Unsafe.Coerce (unsafeCoerce) where

import Lab.Constraint
