-- | The environment monad, without its class.
module Control.Monad.Trans.Reader
  ( ReaderT (..), mapReaderT, withReaderT, Reader, runReader, mapReader, withReader, ask, asks, reader, local
  )
where

import Control.Monad.Reader hiding (ask, asks, local, reader)

{-# INLINE ask #-}
ask :: Monad m => ReaderT r m r
ask = ReaderT return

{-# INLINE asks #-}
{-# INLINE reader #-}
asks, reader :: Monad m => (r -> a) -> ReaderT r m a
asks f = ReaderT (\r -> return (f r))
reader f = asks f

local :: (r -> r) -> ReaderT r m a -> ReaderT r m a
local f m = withReaderT f m
