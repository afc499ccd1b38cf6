-- | Monads with a state.
module Control.Monad.State.Class (MonadState (..), modify, modify', gets) where

class Monad m => MonadState s m | m -> s where
  get :: m s
  put :: s -> m ()
  state :: (s -> (a, s)) -> m a
  get = state (\s -> (s, s))
  put s = state (\_ -> ((), s))
  state f = get >>= \s -> let (x, s') = f s in put s' >> return x

{-# INLINE modify #-}
modify :: MonadState s m => (s -> s) -> m ()
modify f = state (\s -> ((), f s))

{-# INLINE modify' #-}
modify' :: MonadState s m => (s -> s) -> m ()
modify' f = get >>= \s -> put $! f s

{-# INLINE gets #-}
gets :: MonadState s m => (s -> a) -> m a
gets f = get >>= \s -> return (f s)
