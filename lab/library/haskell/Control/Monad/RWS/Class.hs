-- | Monads with an environment, an output and a state.
module Control.Monad.RWS.Class
  ( MonadRWS, module Control.Monad.Reader.Class, module Control.Monad.State.Class, module Control.Monad.Writer.Class
  )
where

import Control.Monad.Except (ExceptT)
import Control.Monad.Reader.Class
import Control.Monad.State.Class
import Control.Monad.Trans.Maybe (MaybeT)
import Control.Monad.Writer.Class

class (Monoid w, MonadReader r m, MonadWriter w m, MonadState s m) => MonadRWS r w s m | m -> r, m -> w, m -> s

instance MonadRWS r w s m => MonadRWS r w s (ExceptT e m)

instance MonadRWS r w s m => MonadRWS r w s (MaybeT m)
