-- | The monad at the bottom of a pure stack of transformers.
module Control.Monad.Identity (Identity (..), IdentityT (..), mapIdentityT, module Lab.Optional.Mtl) where

import Control.Monad.Trans.Identity
import Data.Functor.Identity
import Lab.Optional.Mtl
