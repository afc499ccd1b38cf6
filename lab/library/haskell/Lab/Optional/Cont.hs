-- | The additions of mtl 2.3 to "Control.Monad.Cont", which older programs define for themselves.
module Lab.Optional.Cont (evalContT, evalCont) where

import Data.Functor.Identity
import Lab.ContT

evalContT :: Monad m => ContT r m r -> m r
evalContT m = runContT m return

evalCont :: Cont r r -> r
evalCont m = runIdentity (evalContT m)
