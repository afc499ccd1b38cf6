-- | Monads with exceptions.
module Control.Monad.Error.Class (MonadError (..), liftEither) where

import Control.Exception (IOException, catch)

class Monad m => MonadError e m | m -> e where
  throwError :: e -> m a
  catchError :: m a -> (e -> m a) -> m a

{-# INLINE liftEither #-}
liftEither :: MonadError e m => Either e a -> m a
liftEither result = either throwError return result

instance MonadError e (Either e) where
  throwError e = Left e
  catchError m handler = either handler Right m

instance MonadError IOException IO where
  throwError e = ioError e
  catchError m handler = catch m handler

instance MonadError () Maybe where
  throwError () = Nothing
  catchError m handler = maybe (handler ()) Just m
