-- | The monad with no effect.
module Data.Functor.Identity (Identity (..)) where

import Lab.Num
import Lab.Read

newtype Identity a = Identity {runIdentity :: a}
  deriving (Eq, Ord, Bounded, Enum, Num, Real, Integral, Fractional, Floating, Semigroup, Monoid)

instance Show a => Show (Identity a) where
  showsPrec precedence (Identity x) = showApplied precedence "Identity" x

instance Read a => Read (Identity a) where
  readsPrec precedence = readApplied precedence "Identity" Identity

instance Functor Identity where
  fmap f (Identity x) = Identity (f x)

instance Applicative Identity where
  pure x = Identity x
  Identity f <*> Identity x = Identity (f x)

instance Monad Identity where
  Identity x >>= f = f x

instance Foldable Identity where
  foldMap f (Identity x) = f x
  foldr f end (Identity x) = f x end

instance Traversable Identity where
  traverse f (Identity x) = fmap Identity (f x)
