-- | The state monad. In the lazy form an action runs only when its result or its state is used.
module Control.Monad.State.Lazy
  ( StateT (..), evalStateT, execStateT, mapStateT, withStateT,
    State, runState, evalState, execState, mapState, withState,
    module Control.Monad.State.Class, module Lab.Optional.Mtl
  )
where

import Control.Applicative
import Control.Monad.Error.Class
import Control.Monad.Reader.Class
import Control.Monad.State.Class
import Control.Monad.Writer.Class
import Data.Functor.Identity
import Lab.Optional.Mtl

newtype StateT s m a = StateT {runStateT :: s -> m (a, s)}

type State s = StateT s Identity

{-# INLINE evalStateT #-}
evalStateT :: Monad m => StateT s m a -> s -> m a
evalStateT m s = runStateT m s >>= \ ~(x, _) -> return x

{-# INLINE execStateT #-}
execStateT :: Monad m => StateT s m a -> s -> m s
execStateT m s = runStateT m s >>= \ ~(_, s') -> return s'

mapStateT :: (m (a, s) -> n (b, s)) -> StateT s m a -> StateT s n b
mapStateT f m = StateT (\s -> f (runStateT m s))

withStateT :: (s -> s) -> StateT s m a -> StateT s m a
withStateT f m = StateT (\s -> runStateT m (f s))

runState :: State s a -> s -> (a, s)
runState m s = runIdentity (runStateT m s)

evalState :: State s a -> s -> a
evalState m s = fst (runState m s)

execState :: State s a -> s -> s
execState m s = snd (runState m s)

mapState :: ((a, s) -> (b, s)) -> State s a -> State s b
mapState f m = mapStateT (fmap f) m

withState :: (s -> s) -> State s a -> State s a
withState f m = withStateT f m

instance Functor m => Functor (StateT s m) where
  {-# INLINE fmap #-}
  fmap f m = StateT (\s -> fmap (\ ~(x, s') -> (f x, s')) (runStateT m s))

instance Monad m => Applicative (StateT s m) where
  {-# INLINE pure #-}
  pure x = StateT (\s -> return (x, s))
  {-# INLINE (<*>) #-}
  mf <*> m = ap mf m
  {-# INLINE (*>) #-}
  m *> n = m >>= \_ -> n

instance Monad m => Monad (StateT s m) where
  {-# INLINE (>>=) #-}
  m >>= f = StateT (\s -> runStateT m s >>= \ ~(x, s') -> runStateT (f x) s')

instance MonadPlus m => Alternative (StateT s m) where
  {-# INLINE empty #-}
  empty = StateT (\_ -> mzero)
  {-# INLINE (<|>) #-}
  m <|> n = StateT (\s -> runStateT m s `mplus` runStateT n s)

instance MonadPlus m => MonadPlus (StateT s m)

instance MonadTrans (StateT s) where
  {-# INLINE lift #-}
  lift m = StateT (\s -> m >>= \x -> return (x, s))

instance MonadFail m => MonadFail (StateT s m) where
  {-# INLINE fail #-}
  fail message = lift (fail message)

instance MonadIO m => MonadIO (StateT s m) where
  {-# INLINE liftIO #-}
  liftIO action = lift (liftIO action)

instance Monad m => MonadState s (StateT s m) where
  {-# INLINE state #-}
  state f = StateT (\s -> return (f s))
  {-# INLINE get #-}
  get = StateT (\s -> return (s, s))
  {-# INLINE put #-}
  put s = StateT (\_ -> return ((), s))

instance MonadReader r m => MonadReader r (StateT s m) where
  {-# INLINE ask #-}
  ask = lift ask
  {-# INLINE local #-}
  local f m = mapStateT (local f) m

instance MonadWriter w m => MonadWriter w (StateT s m) where
  {-# INLINE tell #-}
  tell w = lift (tell w)
  {-# INLINE listen #-}
  listen m = mapStateT (liftM (\ ~((x, s), w) -> ((x, w), s)) . listen) m
  {-# INLINE pass #-}
  pass m = mapStateT (pass . liftM (\ ~((x, f), s) -> ((x, s), f))) m

instance MonadError e m => MonadError e (StateT s m) where
  {-# INLINE throwError #-}
  throwError e = lift (throwError e)
  {-# INLINE catchError #-}
  catchError m handler = StateT (\s -> catchError (runStateT m s) (\e -> runStateT (handler e) s))

instance MonadFix m => MonadFix (StateT s m) where
  mfix f = StateT (\s -> mfix (\result -> runStateT (f (fst result)) s))
