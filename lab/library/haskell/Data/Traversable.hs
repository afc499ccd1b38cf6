-- | Structures that can be rebuilt with effects, from left to right.
module Data.Traversable (Traversable (..), for, forM, mapAccumL, mapAccumR, fmapDefault, foldMapDefault) where

import Data.Functor.Const
import Data.Functor.Identity

{-# INLINE for #-}
for :: (Traversable t, Applicative f) => t a -> (a -> f b) -> f (t b)
for t f = traverse f t

{-# INLINE forM #-}
forM :: (Traversable t, Monad m) => t a -> (a -> m b) -> m (t b)
forM t f = mapM f t

-- | Passes a state from left to right.
newtype Rightwards s a = Rightwards {rightwards :: s -> (s, a)}

instance Functor (Rightwards s) where
  fmap f m = Rightwards (\s -> let (s', x) = rightwards m s in (s', f x))

instance Applicative (Rightwards s) where
  pure x = Rightwards (\s -> (s, x))
  mf <*> m = Rightwards (\s -> let (s', f) = rightwards mf s in rightwards (fmap f m) s')

-- | Runs effects from right to left.
newtype Backwards f a = Backwards {forwards :: f a}

instance Functor f => Functor (Backwards f) where
  {-# INLINE fmap #-}
  fmap f m = Backwards (fmap f (forwards m))

instance Applicative f => Applicative (Backwards f) where
  {-# INLINE pure #-}
  {-# INLINE (<*>) #-}
  pure x = Backwards (pure x)
  mf <*> m = Backwards (fmap (\x f -> f x) (forwards m) <*> forwards mf)

{-# INLINE mapAccumL #-}
mapAccumL :: Traversable t => (s -> a -> (s, b)) -> s -> t a -> (s, t b)
mapAccumL f start t = rightwards (traverse (\x -> Rightwards (\s -> f s x)) t) start

{-# INLINE mapAccumR #-}
mapAccumR :: Traversable t => (s -> a -> (s, b)) -> s -> t a -> (s, t b)
mapAccumR f start t = rightwards (forwards (traverse (\x -> Backwards (Rightwards (\s -> f s x))) t)) start

{-# INLINE fmapDefault #-}
fmapDefault :: Traversable t => (a -> b) -> t a -> t b
fmapDefault f t = runIdentity (traverse (Identity . f) t)

{-# INLINE foldMapDefault #-}
foldMapDefault :: (Traversable t, Monoid m) => (a -> m) -> t a -> m
foldMapDefault f t = getConst (traverse (Const . f) t)
