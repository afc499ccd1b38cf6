-- | Conversion between types that have the same representation.
module Data.Coerce (Coercible, coerce) where

import Lab.Constraint
