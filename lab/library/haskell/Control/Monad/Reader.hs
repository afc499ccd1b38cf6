-- | The environment monad.
module Control.Monad.Reader
  ( ReaderT (..), mapReaderT, withReaderT, Reader, runReader, mapReader, withReader,
    module Control.Monad.Reader.Class, module Lab.Optional.Mtl
  )
where

import Control.Applicative
import Control.Monad.Error.Class
import Control.Monad.Reader.Class
import Control.Monad.State.Class
import Control.Monad.Writer.Class
import Data.Functor.Identity
import Lab.Optional.Mtl

newtype ReaderT r m a = ReaderT {runReaderT :: r -> m a}

type Reader r = ReaderT r Identity

mapReaderT :: (m a -> n b) -> ReaderT r m a -> ReaderT r n b
mapReaderT f m = ReaderT (\r -> f (runReaderT m r))

withReaderT :: (q -> r) -> ReaderT r m a -> ReaderT q m a
withReaderT f m = ReaderT (\q -> runReaderT m (f q))

runReader :: Reader r a -> r -> a
runReader m r = runIdentity (runReaderT m r)

mapReader :: (a -> b) -> Reader r a -> Reader r b
mapReader f m = mapReaderT (fmap f) m

withReader :: (q -> r) -> Reader r a -> Reader q a
withReader f m = withReaderT f m

instance Functor m => Functor (ReaderT r m) where
  {-# INLINE fmap #-}
  fmap f m = mapReaderT (fmap f) m

instance Applicative m => Applicative (ReaderT r m) where
  {-# INLINE pure #-}
  pure x = ReaderT (\_ -> pure x)
  {-# INLINE (<*>) #-}
  mf <*> m = ReaderT (\r -> runReaderT mf r <*> runReaderT m r)
  {-# INLINE (*>) #-}
  m *> n = ReaderT (\r -> runReaderT m r *> runReaderT n r)

instance Monad m => Monad (ReaderT r m) where
  {-# INLINE (>>=) #-}
  m >>= f = ReaderT (\r -> runReaderT m r >>= \x -> runReaderT (f x) r)

instance Alternative m => Alternative (ReaderT r m) where
  {-# INLINE empty #-}
  empty = ReaderT (\_ -> empty)
  {-# INLINE (<|>) #-}
  m <|> n = ReaderT (\r -> runReaderT m r <|> runReaderT n r)

instance MonadPlus m => MonadPlus (ReaderT r m)

instance MonadTrans (ReaderT r) where
  {-# INLINE lift #-}
  lift m = ReaderT (\_ -> m)

instance MonadFail m => MonadFail (ReaderT r m) where
  {-# INLINE fail #-}
  fail message = lift (fail message)

instance MonadIO m => MonadIO (ReaderT r m) where
  {-# INLINE liftIO #-}
  liftIO action = lift (liftIO action)

instance Monad m => MonadReader r (ReaderT r m) where
  {-# INLINE ask #-}
  ask = ReaderT return
  {-# INLINE local #-}
  local f m = withReaderT f m
  {-# INLINE reader #-}
  reader f = ReaderT (\r -> return (f r))

instance MonadState s m => MonadState s (ReaderT r m) where
  {-# INLINE get #-}
  get = lift get
  {-# INLINE put #-}
  put s = lift (put s)
  {-# INLINE state #-}
  state f = lift (state f)

instance MonadWriter w m => MonadWriter w (ReaderT r m) where
  {-# INLINE tell #-}
  tell w = lift (tell w)
  {-# INLINE listen #-}
  listen m = mapReaderT listen m
  {-# INLINE pass #-}
  pass m = mapReaderT pass m

instance MonadError e m => MonadError e (ReaderT r m) where
  {-# INLINE throwError #-}
  throwError e = lift (throwError e)
  {-# INLINE catchError #-}
  catchError m handler = ReaderT (\r -> catchError (runReaderT m r) (\e -> runReaderT (handler e) r))

instance MonadFix m => MonadFix (ReaderT r m) where
  mfix f = ReaderT (\r -> mfix (\x -> runReaderT (f x) r))
