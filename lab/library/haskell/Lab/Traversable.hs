{-# LANGUAGE NoImplicitPrelude #-}

-- | Traversable, with its instances for the Prelude's types.
module Lab.Traversable where

import Lab.Base
import Lab.Foldable
import Lab.Monad

class (Functor t, Foldable t) => Traversable t where
  traverse :: Applicative f => (a -> f b) -> t a -> f (t b)
  sequenceA :: Applicative f => t (f a) -> f (t a)
  mapM :: Monad m => (a -> m b) -> t a -> m (t b)
  sequence :: Monad m => t (m a) -> m (t a)
  traverse f t = sequenceA (fmap f t)
  sequenceA t = traverse id t
  mapM f t = traverse f t
  sequence t = mapM id t

instance Traversable [] where
  {-# INLINE traverse #-}
  {-# INLINE mapM #-}
  traverse f list = foldr (\x rest -> liftA2 (:) (f x) rest) (pure []) list

  -- Through bind, so that under strict evaluation a failure skips the elements after it.
  mapM f list = go list
    where
      go [] = return []
      go (x : xs) = f x >>= \y -> go xs >>= \ys -> return (y : ys)

instance Traversable NonEmpty where
  traverse f (x :| xs) = liftA2 (:|) (f x) (traverse f xs)

instance Traversable Maybe where
  traverse f m = maybe (pure Nothing) (\x -> fmap Just (f x)) m

instance Traversable (Either e) where
  traverse f m = either (\e -> pure (Left e)) (\x -> fmap Right (f x)) m

instance Traversable ((,) a) where
  traverse f (a, x) = fmap (\y -> (a, y)) (f x)
