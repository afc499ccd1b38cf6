-- | Monads with an environment.
module Control.Monad.Reader.Class (MonadReader (..), asks) where

class Monad m => MonadReader r m | m -> r where
  ask :: m r
  local :: (r -> r) -> m a -> m a
  reader :: (r -> a) -> m a
  ask = reader id
  {-# INLINE reader #-}
  reader f = ask >>= \r -> return (f r)

{-# INLINE asks #-}
asks :: MonadReader r m => (r -> a) -> m a
asks f = reader f

instance MonadReader r ((->) r) where
  ask = id
  local f m = m . f
  reader f = f
