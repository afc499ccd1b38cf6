-- | The exception monad, without its class.
module Control.Monad.Trans.Except
  ( ExceptT (..), runExceptT, mapExceptT, withExceptT, Except, runExcept, mapExcept, withExcept, except, throwE, catchE
  )
where

import Control.Monad.Except

{-# INLINE except #-}
except :: Monad m => Either e a -> ExceptT e m a
except result = ExceptT (return result)

{-# INLINE throwE #-}
throwE :: Monad m => e -> ExceptT e m a
throwE e = throwError e

{-# INLINE catchE #-}
catchE :: Monad m => ExceptT e m a -> (e -> ExceptT d m a) -> ExceptT d m a
catchE m handler = ExceptT (runExceptT m >>= \result -> either (runExceptT . handler) (return . Right) result)
