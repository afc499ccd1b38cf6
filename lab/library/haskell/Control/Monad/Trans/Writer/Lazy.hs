-- | The output monad, without its class.
module Control.Monad.Trans.Writer.Lazy
  ( WriterT (..), execWriterT, mapWriterT, Writer, runWriter, execWriter, mapWriter,
    writer, tell, listen, listens, pass, censor
  )
where

import Control.Monad.Writer.Lazy hiding (censor, listen, listens, pass, tell, writer)

{-# INLINE writer #-}
writer :: Monad m => (a, w) -> WriterT w m a
writer result = WriterT (return result)

{-# INLINE tell #-}
tell :: Monad m => w -> WriterT w m ()
tell w = writer ((), w)

{-# INLINE listen #-}
listen :: Monad m => WriterT w m a -> WriterT w m (a, w)
listen m = mapWriterT (liftM (\ ~(x, w) -> ((x, w), w))) m

{-# INLINE listens #-}
listens :: Monad m => (w -> b) -> WriterT w m a -> WriterT w m (a, b)
listens f m = fmap (fmap f) (listen m)

{-# INLINE pass #-}
pass :: Monad m => WriterT w m (a, w -> w) -> WriterT w m a
pass m = mapWriterT (liftM (\ ~((x, f), w) -> (x, f w))) m

{-# INLINE censor #-}
censor :: Monad m => (w -> w) -> WriterT w m a -> WriterT w m a
censor f m = mapWriterT (liftM (\ ~(x, w) -> (x, f w))) m
