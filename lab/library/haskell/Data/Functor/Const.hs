-- | The functor that holds none of its argument.
module Data.Functor.Const (Const (..)) where

import Lab.Num

newtype Const a b = Const {getConst :: a}
  deriving (Eq, Ord, Bounded, Num, Semigroup, Monoid)

instance Show a => Show (Const a b) where
  showsPrec precedence (Const x) = showApplied precedence "Const" x

instance Functor (Const m) where
  fmap _ (Const x) = Const x

instance Monoid m => Applicative (Const m) where
  pure _ = Const mempty
  Const x <*> Const y = Const (x <> y)

instance Foldable (Const m) where
  foldMap _ _ = mempty

instance Traversable (Const m) where
  traverse _ (Const x) = pure (Const x)
