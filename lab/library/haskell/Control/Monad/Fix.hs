-- | Monads in which an action may use its own result. They need lazy evaluation.
module Control.Monad.Fix (MonadFix (..), fix) where

import Data.Function (fix)
import Data.Functor.Identity
import Data.Maybe (fromMaybe)
import Lab.ST
import System.IO (fixIO)

class Monad m => MonadFix m where
  mfix :: (a -> m a) -> m a

instance MonadFix Identity where
  mfix f = fix (f . runIdentity)

instance MonadFix Maybe where
  mfix f = fix (f . fromMaybe (error "mfix Maybe: Nothing"))

instance MonadFix (Either e) where
  mfix f = fix (f . either (\_ -> error "mfix Either: Left") id)

instance MonadFix [] where
  mfix f = go 0
    where
      go index = case fix (\results -> drop index (f (head results))) of
        [] -> []
        result : _ -> result : go (index + 1)

instance MonadFix ((->) r) where
  mfix f = \r -> fix (\x -> f x r)

instance MonadFix IO where
  mfix f = fixIO f

deriving instance MonadFix (ST s)
