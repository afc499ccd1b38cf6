-- | Local mutation: "Lab.IO" with a type variable that keeps each run's references to itself.
module Lab.ST (ST (..), RealWorld, runST, stToIO) where

import Lab.IO (Done (..), perform)

newtype ST s a = ST (IO a)
  deriving (Functor, Applicative, Monad, MonadFail, Semigroup, Monoid)

data RealWorld

{-# INLINE runST #-}
runST :: (forall s. ST s a) -> a
runST m = case perform (stToIO m) of Done x -> x

stToIO :: ST RealWorld a -> IO a
stToIO (ST action) = action
