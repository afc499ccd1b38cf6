-- | The environment, output and state monads in one.
module Control.Monad.RWS.Lazy
  ( RWST (..), evalRWST, execRWST, mapRWST, withRWST, RWS, rws, runRWS, evalRWS, execRWS, mapRWS, withRWS,
    module Control.Monad.RWS.Class, module Lab.Optional.Monoid, module Lab.Optional.Mtl
  )
where

import Control.Applicative
import Control.Monad.Error.Class
import Control.Monad.RWS.Class
import Data.Functor.Identity
import Lab.Optional.Monoid
import Lab.Optional.Mtl

newtype RWST r w s m a = RWST {runRWST :: r -> s -> m (a, s, w)}

type RWS r w s = RWST r w s Identity

{-# INLINE evalRWST #-}
evalRWST :: Monad m => RWST r w s m a -> r -> s -> m (a, w)
evalRWST m r s = liftM (\ ~(x, _, w) -> (x, w)) (runRWST m r s)

{-# INLINE execRWST #-}
execRWST :: Monad m => RWST r w s m a -> r -> s -> m (s, w)
execRWST m r s = liftM (\ ~(_, s', w) -> (s', w)) (runRWST m r s)

mapRWST :: (m (a, s, w) -> n (b, s, v)) -> RWST r w s m a -> RWST r v s n b
mapRWST f m = RWST (\r s -> f (runRWST m r s))

withRWST :: (q -> s -> (r, s)) -> RWST r w s m a -> RWST q w s m a
withRWST f m = RWST (\q s -> let (r, s') = f q s in runRWST m r s')

rws :: (r -> s -> (a, s, w)) -> RWS r w s a
rws f = RWST (\r s -> Identity (f r s))

runRWS :: RWS r w s a -> r -> s -> (a, s, w)
runRWS m r s = runIdentity (runRWST m r s)

evalRWS :: RWS r w s a -> r -> s -> (a, w)
evalRWS m r s = runIdentity (evalRWST m r s)

execRWS :: RWS r w s a -> r -> s -> (s, w)
execRWS m r s = runIdentity (execRWST m r s)

mapRWS :: ((a, s, w) -> (b, s, v)) -> RWS r w s a -> RWS r v s b
mapRWS f m = mapRWST (fmap f) m

withRWS :: (q -> s -> (r, s)) -> RWS r w s a -> RWS q w s a
withRWS f m = withRWST f m

instance Functor m => Functor (RWST r w s m) where
  {-# INLINE fmap #-}
  fmap f m = mapRWST (fmap (\ ~(x, s, w) -> (f x, s, w))) m

instance (Monoid w, Monad m) => Applicative (RWST r w s m) where
  {-# INLINE pure #-}
  pure x = RWST (\_ s -> return (x, s, mempty))
  {-# INLINE (<*>) #-}
  mf <*> m = RWST (\r s -> runRWST mf r s >>= \ ~(f, s', w) -> liftM (\ ~(x, s'', w') -> (f x, s'', w <> w')) (runRWST m r s'))

instance (Monoid w, Monad m) => Monad (RWST r w s m) where
  {-# INLINE (>>=) #-}
  m >>= f = RWST (\r s -> runRWST m r s >>= \ ~(x, s', w) -> liftM (\ ~(y, s'', w') -> (y, s'', w <> w')) (runRWST (f x) r s'))

instance (Monoid w, MonadPlus m) => Alternative (RWST r w s m) where
  {-# INLINE empty #-}
  empty = RWST (\_ _ -> mzero)
  {-# INLINE (<|>) #-}
  m <|> n = RWST (\r s -> mplus (runRWST m r s) (runRWST n r s))

instance (Monoid w, MonadPlus m) => MonadPlus (RWST r w s m)

instance Monoid w => MonadTrans (RWST r w s) where
  {-# INLINE lift #-}
  lift m = RWST (\_ s -> liftM (\x -> (x, s, mempty)) m)

instance (Monoid w, MonadFail m) => MonadFail (RWST r w s m) where
  {-# INLINE fail #-}
  fail message = lift (fail message)

instance (Monoid w, MonadIO m) => MonadIO (RWST r w s m) where
  {-# INLINE liftIO #-}
  liftIO action = lift (liftIO action)

instance (Monoid w, MonadFix m) => MonadFix (RWST r w s m) where
  mfix f = RWST (\r s -> mfix (\result -> let (x, _, _) = result in runRWST (f x) r s))

instance (Monoid w, Monad m) => MonadReader r (RWST r w s m) where
  {-# INLINE reader #-}
  reader f = RWST (\r s -> return (f r, s, mempty))
  {-# INLINE ask #-}
  ask = reader id
  {-# INLINE local #-}
  local f m = RWST (\r s -> runRWST m (f r) s)

instance (Monoid w, Monad m) => MonadWriter w (RWST r w s m) where
  {-# INLINE tell #-}
  tell w = RWST (\_ s -> return ((), s, w))
  {-# INLINE listen #-}
  listen m = mapRWST (liftM (\ ~(x, s, w) -> ((x, w), s, w))) m
  {-# INLINE pass #-}
  pass m = mapRWST (liftM (\ ~((x, f), s, w) -> (x, s, f w))) m

instance (Monoid w, Monad m) => MonadState s (RWST r w s m) where
  {-# INLINE get #-}
  get = RWST (\_ s -> return (s, s, mempty))
  {-# INLINE put #-}
  put s = RWST (\_ _ -> return ((), s, mempty))
  {-# INLINE state #-}
  state f = RWST (\_ s -> case f s of ~(x, s') -> return (x, s', mempty))

instance (Monoid w, Monad m) => MonadRWS r w s (RWST r w s m)

instance (Monoid w, MonadError e m) => MonadError e (RWST r w s m) where
  {-# INLINE throwError #-}
  throwError e = lift (throwError e)
  {-# INLINE catchError #-}
  catchError m handler = RWST (\r s -> catchError (runRWST m r s) (\e -> runRWST (handler e) r s))
