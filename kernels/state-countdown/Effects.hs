{-# LANGUAGE FlexibleInstances, FunctionalDependencies, UndecidableInstances #-}
module Effects (MonadState (..), StateT (..), ReaderT (..)) where

class Monad m => MonadState s m | m -> s where
  get :: m s
  put :: s -> m ()

newtype StateT s m a = StateT {runStateT :: s -> m (a, s)}

instance Monad m => Functor (StateT s m) where
  fmap f action = action >>= \x -> pure (f x)

instance Monad m => Applicative (StateT s m) where
  pure x = StateT (\s -> pure (x, s))
  function <*> action = function >>= \f -> fmap f action

instance Monad m => Monad (StateT s m) where
  action >>= next = StateT (\s -> runStateT action s >>= \(x, s') -> runStateT (next x) s')

instance Monad m => MonadState s (StateT s m) where
  get = StateT (\s -> pure (s, s))
  put s = StateT (\_ -> pure ((), s))

newtype ReaderT r m a = ReaderT {runReaderT :: r -> m a}

instance Monad m => Functor (ReaderT r m) where
  fmap f action = action >>= \x -> pure (f x)

instance Monad m => Applicative (ReaderT r m) where
  pure x = ReaderT (\_ -> pure x)
  function <*> action = function >>= \f -> fmap f action

instance Monad m => Monad (ReaderT r m) where
  action >>= next = ReaderT (\r -> runReaderT action r >>= \x -> runReaderT (next x) r)

instance MonadState s m => MonadState s (ReaderT r m) where
  get = ReaderT (\_ -> get)
  put s = ReaderT (\_ -> put s)
