-- | Another name for "Control.Exception".
module Control.Exception.Base (module Control.Exception) where

import Control.Exception
