{-# LANGUAGE TypeFamilies #-}

-- | Monads that can use mutable vectors.
module Control.Monad.Primitive (PrimMonad (PrimState), RealWorld, stToPrim) where

import Lab.Primitive
import Lab.ST

{-# INLINE stToPrim #-}
stToPrim :: PrimMonad m => ST (PrimState m) a -> m a
stToPrim (ST action) = liftEffect action
