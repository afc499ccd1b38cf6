-- | What the writer monads of mtl 2.2 re-export and those of mtl 2.3 do not.
module Lab.Optional.Monoid (module Data.Monoid) where

import Data.Monoid
