-- | The type of "Control.Monad.Except".
module Lab.ExceptT where

newtype ExceptT e m a = ExceptT (m (Either e a))

runExceptT :: ExceptT e m a -> m (Either e a)
runExceptT (ExceptT m) = m
