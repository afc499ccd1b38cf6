-- | The output monad.
module Control.Monad.Writer.Lazy
  ( WriterT (..), execWriterT, mapWriterT, Writer, runWriter, execWriter, mapWriter,
    module Control.Monad.Writer.Class, module Lab.Optional.Monoid, module Lab.Optional.Mtl
  )
where

import Control.Applicative
import Control.Monad.Error.Class
import Control.Monad.Reader.Class
import Control.Monad.State.Class
import Control.Monad.Writer.Class
import Data.Functor.Identity
import Lab.Optional.Monoid
import Lab.Optional.Mtl

newtype WriterT w m a = WriterT {runWriterT :: m (a, w)}

type Writer w = WriterT w Identity

{-# INLINE execWriterT #-}
execWriterT :: Monad m => WriterT w m a -> m w
execWriterT m = liftM snd (runWriterT m)

mapWriterT :: (m (a, w) -> n (b, v)) -> WriterT w m a -> WriterT v n b
mapWriterT f m = WriterT (f (runWriterT m))

runWriter :: Writer w a -> (a, w)
runWriter m = runIdentity (runWriterT m)

execWriter :: Writer w a -> w
execWriter m = snd (runWriter m)

mapWriter :: ((a, w) -> (b, v)) -> Writer w a -> Writer v b
mapWriter f m = mapWriterT (fmap f) m

instance Functor m => Functor (WriterT w m) where
  {-# INLINE fmap #-}
  fmap f m = mapWriterT (fmap (\ ~(x, w) -> (f x, w))) m

instance (Monoid w, Applicative m) => Applicative (WriterT w m) where
  {-# INLINE pure #-}
  pure x = WriterT (pure (x, mempty))
  {-# INLINE (<*>) #-}
  mf <*> m = WriterT (liftA2 (\ ~(f, w) ~(x, w') -> (f x, w <> w')) (runWriterT mf) (runWriterT m))

instance (Monoid w, Monad m) => Monad (WriterT w m) where
  {-# INLINE (>>=) #-}
  m >>= f = WriterT (runWriterT m >>= \ ~(x, w) -> runWriterT (f x) >>= \ ~(y, w') -> return (y, w <> w'))

instance (Monoid w, Alternative m) => Alternative (WriterT w m) where
  {-# INLINE empty #-}
  empty = WriterT empty
  {-# INLINE (<|>) #-}
  m <|> n = WriterT (runWriterT m <|> runWriterT n)

instance (Monoid w, MonadPlus m) => MonadPlus (WriterT w m)

instance Monoid w => MonadTrans (WriterT w) where
  {-# INLINE lift #-}
  lift m = WriterT (m >>= \x -> return (x, mempty))

instance (Monoid w, MonadFail m) => MonadFail (WriterT w m) where
  {-# INLINE fail #-}
  fail message = lift (fail message)

instance (Monoid w, MonadIO m) => MonadIO (WriterT w m) where
  {-# INLINE liftIO #-}
  liftIO action = lift (liftIO action)

instance (Monoid w, Monad m) => MonadWriter w (WriterT w m) where
  {-# INLINE writer #-}
  writer result = WriterT (return result)
  {-# INLINE listen #-}
  listen m = mapWriterT (liftM (\ ~(x, w) -> ((x, w), w))) m
  {-# INLINE pass #-}
  pass m = mapWriterT (liftM (\ ~((x, f), w) -> (x, f w))) m

instance (Monoid w, MonadState s m) => MonadState s (WriterT w m) where
  {-# INLINE get #-}
  get = lift get
  {-# INLINE put #-}
  put s = lift (put s)
  {-# INLINE state #-}
  state f = lift (state f)

instance (Monoid w, MonadReader r m) => MonadReader r (WriterT w m) where
  {-# INLINE ask #-}
  ask = lift ask
  {-# INLINE local #-}
  local f m = mapWriterT (local f) m

instance (Monoid w, MonadError e m) => MonadError e (WriterT w m) where
  {-# INLINE throwError #-}
  throwError e = lift (throwError e)
  {-# INLINE catchError #-}
  catchError m handler = WriterT (catchError (runWriterT m) (\e -> runWriterT (handler e)))

instance (Monoid w, MonadFix m) => MonadFix (WriterT w m) where
  mfix f = WriterT (mfix (runWriterT . f . fst))
