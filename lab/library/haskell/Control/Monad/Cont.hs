-- | The continuation monad.
module Control.Monad.Cont
  ( ContT (..), mapContT, withContT, Cont, cont, runCont, mapCont, withCont,
    module Lab.Optional.Cont, MonadCont (..), module Lab.Optional.Mtl
  )
where

import Control.Monad.Except
import Control.Monad.Reader
import qualified Control.Monad.State.Lazy as Lazy
import Control.Monad.State.Strict
import Control.Monad.Trans.Maybe
import Data.Functor.Identity
import Lab.ContT
import Lab.Optional.Cont
import Lab.Optional.Mtl

cont :: ((a -> r) -> r) -> Cont r a
cont f = ContT (\k -> Identity (f (\x -> runIdentity (k x))))

runCont :: Cont r a -> (a -> r) -> r
runCont m k = runIdentity (runContT m (\x -> Identity (k x)))

mapContT :: (m r -> m r) -> ContT r m a -> ContT r m a
mapContT f m = ContT (\k -> f (runContT m k))

withContT :: ((b -> m r) -> a -> m r) -> ContT r m a -> ContT r m b
withContT f m = ContT (\k -> runContT m (f k))

mapCont :: (r -> r) -> Cont r a -> Cont r a
mapCont f m = mapContT (fmap f) m

withCont :: ((b -> r) -> a -> r) -> Cont r a -> Cont r b
withCont f m = cont (\k -> runCont m (f k))

instance Functor (ContT r m) where
  fmap f m = ContT (\k -> runContT m (\x -> k (f x)))

instance Applicative (ContT r m) where
  pure x = ContT (\k -> k x)
  mf <*> m = ap mf m

instance Monad (ContT r m) where
  m >>= f = ContT (\k -> runContT m (\x -> runContT (f x) k))

instance MonadTrans (ContT r) where
  {-# INLINE lift #-}
  lift m = ContT (\k -> m >>= k)

instance MonadFail m => MonadFail (ContT r m) where
  {-# INLINE fail #-}
  fail message = ContT (\_ -> fail message)

instance MonadIO m => MonadIO (ContT r m) where
  {-# INLINE liftIO #-}
  liftIO action = lift (liftIO action)

instance MonadState s m => MonadState s (ContT r m) where
  {-# INLINE get #-}
  get = lift get
  {-# INLINE put #-}
  put s = lift (put s)
  {-# INLINE state #-}
  state f = lift (state f)

instance MonadReader e m => MonadReader e (ContT r m) where
  {-# INLINE ask #-}
  ask = lift ask
  {-# INLINE local #-}
  local f m = ContT (\k -> ask >>= \outer -> local f (runContT m (\x -> local (\_ -> outer) (k x))))

class Monad m => MonadCont m where
  callCC :: ((a -> m b) -> m a) -> m a

instance MonadCont (ContT r m) where
  callCC f = ContT (\k -> runContT (f (\x -> ContT (\_ -> k x))) k)

instance MonadCont m => MonadCont (ReaderT r m) where
  {-# INLINE callCC #-}
  callCC f = ReaderT (\r -> callCC (\exit -> runReaderT (f (\x -> ReaderT (\_ -> exit x))) r))

instance MonadCont m => MonadCont (ExceptT e m) where
  {-# INLINE callCC #-}
  callCC f = ExceptT (callCC (\exit -> runExceptT (f (\x -> ExceptT (exit (Right x))))))

instance MonadCont m => MonadCont (MaybeT m) where
  {-# INLINE callCC #-}
  callCC f = MaybeT (callCC (\exit -> runMaybeT (f (\x -> MaybeT (exit (Just x))))))

-- A jump keeps the state that it finds.
instance MonadCont m => MonadCont (StateT s m) where
  {-# INLINE callCC #-}
  callCC f = StateT (\s -> callCC (\exit -> runStateT (f (\x -> StateT (\s' -> exit (x, s')))) s))

instance MonadCont m => MonadCont (Lazy.StateT s m) where
  {-# INLINE callCC #-}
  callCC f = Lazy.StateT (\s -> callCC (\exit -> Lazy.runStateT (f (\x -> Lazy.StateT (\s' -> exit (x, s')))) s))
