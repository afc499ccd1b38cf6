-- | What the modules of mtl 2.2 re-export and those of mtl 2.3 do not. See Note [Optional exports].
module Lab.Optional.Mtl (module Control.Monad, module Control.Monad.Fix, module Control.Monad.Trans) where

import Control.Monad
import Control.Monad.Fix
import Control.Monad.Trans
