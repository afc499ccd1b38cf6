-- | The types of "Control.Monad.Cont".
module Lab.ContT where

import Data.Functor.Identity

newtype ContT r m a = ContT {runContT :: (a -> m r) -> m r}

type Cont r = ContT r Identity
