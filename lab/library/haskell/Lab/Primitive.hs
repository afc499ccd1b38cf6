{-# LANGUAGE TypeFamilies #-}

-- | The class of "Control.Monad.Primitive", with its hidden method.
module Lab.Primitive (PrimMonad (..)) where

import Control.Monad.Except
import Control.Monad.Reader
import qualified Control.Monad.State.Lazy as Lazy
import Control.Monad.State.Strict
import Control.Monad.Trans.Maybe
import Lab.ST

class Monad m => PrimMonad m where
  type PrimState m

  -- | The action may touch only state that belongs to @PrimState m@.
  liftEffect :: IO a -> m a

instance PrimMonad IO where
  type PrimState IO = RealWorld
  liftEffect action = action

instance PrimMonad (ST s) where
  type PrimState (ST s) = s
  liftEffect action = ST action

instance PrimMonad m => PrimMonad (ReaderT r m) where
  type PrimState (ReaderT r m) = PrimState m
  {-# INLINE liftEffect #-}
  liftEffect action = lift (liftEffect action)

instance PrimMonad m => PrimMonad (StateT s m) where
  type PrimState (StateT s m) = PrimState m
  {-# INLINE liftEffect #-}
  liftEffect action = lift (liftEffect action)

instance PrimMonad m => PrimMonad (Lazy.StateT s m) where
  type PrimState (Lazy.StateT s m) = PrimState m
  {-# INLINE liftEffect #-}
  liftEffect action = lift (liftEffect action)

instance PrimMonad m => PrimMonad (ExceptT e m) where
  type PrimState (ExceptT e m) = PrimState m
  {-# INLINE liftEffect #-}
  liftEffect action = lift (liftEffect action)

instance PrimMonad m => PrimMonad (MaybeT m) where
  type PrimState (MaybeT m) = PrimState m
  {-# INLINE liftEffect #-}
  liftEffect action = lift (liftEffect action)
