-- | Monads with first-class continuations.
module Control.Monad.Cont.Class (MonadCont (..)) where

import Control.Monad.Cont
