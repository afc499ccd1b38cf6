-- | The transformer that adds no effect.
module Control.Monad.Trans.Identity (IdentityT (..), mapIdentityT) where

import Control.Applicative
import Control.Monad.Error.Class
import Control.Monad.Reader.Class
import Control.Monad.State.Class
import Control.Monad.Writer.Class
import Lab.Optional.Mtl

newtype IdentityT m a = IdentityT {runIdentityT :: m a}
  deriving newtype (Functor, Applicative, Monad, Alternative, MonadPlus, MonadFail, MonadFix, MonadIO)

deriving newtype instance MonadState s m => MonadState s (IdentityT m)
deriving newtype instance MonadReader r m => MonadReader r (IdentityT m)
deriving newtype instance MonadWriter w m => MonadWriter w (IdentityT m)
deriving newtype instance MonadError e m => MonadError e (IdentityT m)

mapIdentityT :: (m a -> n b) -> IdentityT m a -> IdentityT n b
mapIdentityT f m = IdentityT (f (runIdentityT m))

instance MonadTrans IdentityT where
  lift m = IdentityT m
