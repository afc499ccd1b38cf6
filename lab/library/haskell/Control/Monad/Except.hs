-- | The exception monad.
module Control.Monad.Except
  ( ExceptT (..), runExceptT, mapExceptT, withExceptT, Except, runExcept, mapExcept, withExcept,
    module Control.Monad.Error.Class, module Lab.Optional.Except, module Lab.Optional.Mtl
  )
where

import Control.Applicative
import Control.Monad.Error.Class
import Control.Monad.Reader.Class
import Control.Monad.State.Class
import Control.Monad.Writer.Class
import Data.Functor.Identity
import Lab.ExceptT
import Lab.Optional.Except
import Lab.Optional.Mtl

type Except e = ExceptT e Identity

mapExceptT :: (m (Either e a) -> n (Either d b)) -> ExceptT e m a -> ExceptT d n b
mapExceptT f m = ExceptT (f (runExceptT m))

{-# INLINE withExceptT #-}
withExceptT :: Functor m => (e -> d) -> ExceptT e m a -> ExceptT d m a
withExceptT f m = mapExceptT (fmap (either (Left . f) Right)) m

runExcept :: Except e a -> Either e a
runExcept m = runIdentity (runExceptT m)

mapExcept :: (Either e a -> Either d b) -> Except e a -> Except d b
mapExcept f m = mapExceptT (fmap f) m

withExcept :: (e -> d) -> Except e a -> Except d a
withExcept f m = withExceptT f m

instance Functor m => Functor (ExceptT e m) where
  {-# INLINE fmap #-}
  fmap f m = mapExceptT (fmap (fmap f)) m

instance Monad m => Applicative (ExceptT e m) where
  {-# INLINE pure #-}
  pure x = ExceptT (return (Right x))
  {-# INLINE (<*>) #-}
  mf <*> m = ap mf m
  {-# INLINE (*>) #-}
  m *> n = m >>= \_ -> n

instance Monad m => Monad (ExceptT e m) where
  {-# INLINE (>>=) #-}
  m >>= f = ExceptT (runExceptT m >>= \result -> either (return . Left) (runExceptT . f) result)

instance (Monad m, Monoid e) => Alternative (ExceptT e m) where
  {-# INLINE empty #-}
  empty = throwError mempty
  {-# INLINE (<|>) #-}
  m <|> n = catchError m (\e -> withExceptT (e <>) n)

instance (Monad m, Monoid e) => MonadPlus (ExceptT e m)

instance MonadTrans (ExceptT e) where
  {-# INLINE lift #-}
  lift m = ExceptT (liftM Right m)

instance MonadFail m => MonadFail (ExceptT e m) where
  {-# INLINE fail #-}
  fail message = lift (fail message)

instance MonadIO m => MonadIO (ExceptT e m) where
  {-# INLINE liftIO #-}
  liftIO action = lift (liftIO action)

instance Monad m => MonadError e (ExceptT e m) where
  {-# INLINE throwError #-}
  throwError e = ExceptT (return (Left e))
  {-# INLINE catchError #-}
  catchError m handler = ExceptT (runExceptT m >>= \result -> either (runExceptT . handler) (return . Right) result)

instance MonadState s m => MonadState s (ExceptT e m) where
  {-# INLINE get #-}
  get = lift get
  {-# INLINE put #-}
  put s = lift (put s)
  {-# INLINE state #-}
  state f = lift (state f)

instance MonadReader r m => MonadReader r (ExceptT e m) where
  {-# INLINE ask #-}
  ask = lift ask
  {-# INLINE local #-}
  local f m = mapExceptT (local f) m

instance MonadWriter w m => MonadWriter w (ExceptT e m) where
  {-# INLINE tell #-}
  tell w = lift (tell w)
  {-# INLINE listen #-}
  listen m = mapExceptT (liftM (\(result, w) -> fmap (\x -> (x, w)) result) . listen) m
  {-# INLINE pass #-}
  pass m = mapExceptT (pass . liftM (\result -> (fmap fst result, either (\_ -> id) snd result))) m

instance MonadFix m => MonadFix (ExceptT e m) where
  mfix f = ExceptT (mfix (runExceptT . f . either (\_ -> error "mfix (ExceptT): inner computation returned Left value") id))

deriving instance Eq (m (Either e a)) => Eq (ExceptT e m a)
deriving instance Show (m (Either e a)) => Show (ExceptT e m a)
