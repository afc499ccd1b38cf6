-- | Mapping over two type arguments.
module Data.Bifunctor (Bifunctor (..)) where

import Data.Functor.Const

class Bifunctor p where
  bimap :: (a -> b) -> (c -> d) -> p a c -> p b d
  first :: (a -> b) -> p a c -> p b c
  second :: (b -> c) -> p a b -> p a c
  bimap f g x = first f (second g x)
  first f x = bimap f id x
  second g x = bimap id g x

instance Bifunctor (,) where
  bimap f g ~(x, y) = (f x, g y)

instance Bifunctor Either where
  bimap f g e = either (Left . f) (Right . g) e

instance Bifunctor ((,,) x) where
  bimap f g ~(z, x, y) = (z, f x, g y)

instance Bifunctor Const where
  bimap f _ (Const x) = Const (f x)
