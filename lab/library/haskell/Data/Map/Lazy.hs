-- | Another name for "Data.Map".
module Data.Map.Lazy (module Data.Map) where

import Data.Map
import Prelude ()
