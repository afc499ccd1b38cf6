-- | Monads with an output.
module Control.Monad.Writer.Class (MonadWriter (..), listens, censor) where

class (Monoid w, Monad m) => MonadWriter w m | m -> w where
  writer :: (a, w) -> m a
  tell :: w -> m ()
  listen :: m a -> m (a, w)
  pass :: m (a, w -> w) -> m a
  writer ~(x, w) = tell w >> return x
  tell w = writer ((), w)

{-# INLINE listens #-}
listens :: MonadWriter w m => (w -> b) -> m a -> m (a, b)
listens f m = listen m >>= \ ~(x, w) -> return (x, f w)

{-# INLINE censor #-}
censor :: MonadWriter w m => (w -> w) -> m a -> m a
censor f m = pass (m >>= \x -> return (x, f))

instance Monoid w => MonadWriter w ((,) w) where
  writer ~(x, w) = (w, x)
  listen ~(w, x) = (w, (x, w))
  pass ~(w, (x, f)) = (f w, x)
