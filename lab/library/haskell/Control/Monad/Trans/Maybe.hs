-- | Actions that may give up.
module Control.Monad.Trans.Maybe (MaybeT (..), mapMaybeT, maybeToExceptT, exceptToMaybeT) where

import Control.Applicative
import Control.Monad.Except
import Control.Monad.Reader.Class
import Control.Monad.State.Class
import Control.Monad.Writer.Class

newtype MaybeT m a = MaybeT {runMaybeT :: m (Maybe a)}

mapMaybeT :: (m (Maybe a) -> n (Maybe b)) -> MaybeT m a -> MaybeT n b
mapMaybeT f m = MaybeT (f (runMaybeT m))

maybeToExceptT :: Functor m => e -> MaybeT m a -> ExceptT e m a
maybeToExceptT e m = ExceptT (fmap (maybe (Left e) Right) (runMaybeT m))

exceptToMaybeT :: Functor m => ExceptT e m a -> MaybeT m a
exceptToMaybeT m = MaybeT (fmap (either (\_ -> Nothing) Just) (runExceptT m))

instance Functor m => Functor (MaybeT m) where
  {-# INLINE fmap #-}
  fmap f m = mapMaybeT (fmap (fmap f)) m

instance Monad m => Applicative (MaybeT m) where
  {-# INLINE pure #-}
  pure x = MaybeT (return (Just x))
  {-# INLINE (<*>) #-}
  mf <*> m = ap mf m
  {-# INLINE (*>) #-}
  m *> n = m >>= \_ -> n

instance Monad m => Monad (MaybeT m) where
  {-# INLINE (>>=) #-}
  m >>= f = MaybeT (runMaybeT m >>= \result -> maybe (return Nothing) (runMaybeT . f) result)

instance Monad m => Alternative (MaybeT m) where
  {-# INLINE empty #-}
  empty = MaybeT (return Nothing)
  {-# INLINE (<|>) #-}
  m <|> n = MaybeT (runMaybeT m >>= \result -> maybe (runMaybeT n) (\_ -> return result) result)

instance Monad m => MonadPlus (MaybeT m)

instance Monad m => MonadFail (MaybeT m) where
  {-# INLINE fail #-}
  fail _ = empty

instance MonadTrans MaybeT where
  {-# INLINE lift #-}
  lift m = MaybeT (liftM Just m)

instance MonadIO m => MonadIO (MaybeT m) where
  {-# INLINE liftIO #-}
  liftIO action = lift (liftIO action)

instance MonadState s m => MonadState s (MaybeT m) where
  {-# INLINE get #-}
  get = lift get
  {-# INLINE put #-}
  put s = lift (put s)
  {-# INLINE state #-}
  state f = lift (state f)

instance MonadReader r m => MonadReader r (MaybeT m) where
  {-# INLINE ask #-}
  ask = lift ask
  {-# INLINE local #-}
  local f m = mapMaybeT (local f) m

instance MonadWriter w m => MonadWriter w (MaybeT m) where
  {-# INLINE tell #-}
  tell w = lift (tell w)
  {-# INLINE listen #-}
  listen m = mapMaybeT (liftM (\(result, w) -> fmap (\x -> (x, w)) result) . listen) m
  {-# INLINE pass #-}
  pass m = mapMaybeT (pass . liftM (\result -> (fmap fst result, maybe id snd result))) m

instance MonadError e m => MonadError e (MaybeT m) where
  {-# INLINE throwError #-}
  throwError e = lift (throwError e)
  {-# INLINE catchError #-}
  catchError m handler = MaybeT (catchError (runMaybeT m) (\e -> runMaybeT (handler e)))

instance MonadFix m => MonadFix (MaybeT m) where
  mfix f = MaybeT (mfix (runMaybeT . f . maybe (error "mfix (MaybeT): inner computation returned Nothing") id))
