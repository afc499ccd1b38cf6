-- | The additions of mtl 2.3 to "Control.Monad.Except", which older programs define for themselves.
module Lab.Optional.Except (tryError, withError, handleError, mapError, modifyError) where

import Control.Monad.Error.Class
import Lab.ExceptT

{-# INLINE tryError #-}
tryError :: MonadError e m => m a -> m (Either e a)
tryError m = handleError (return . Left) (fmap Right m)

{-# INLINE withError #-}
withError :: MonadError e m => (e -> e) -> m a -> m a
withError f m = catchError m (throwError . f)

{-# INLINE handleError #-}
handleError :: MonadError e m => (e -> m a) -> m a -> m a
handleError handler m = catchError m handler

mapError :: (MonadError e m, MonadError d n) => (m (Either e a) -> n (Either d b)) -> m a -> n b
mapError f m = f (tryError m) >>= liftEither

{-# INLINE modifyError #-}
modifyError :: MonadError d m => (e -> d) -> ExceptT e m a -> m a
modifyError f m = runExceptT m >>= \result -> either (throwError . f) return result
