-- | Monoids, and wrappers that choose one for a type.
module Data.Monoid
  ( Monoid (..), (<>), Dual (..), Endo (..), All (..), Any (..), Sum (..), Product (..), First (..), Last (..),
    Alt (..), Ap (..)
  )
where

import Lab.Foldable
import Lab.Monad

newtype Dual a = Dual {getDual :: a}
  deriving (Eq, Ord, Show, Read, Bounded)

instance Semigroup a => Semigroup (Dual a) where
  {-# INLINE (<>) #-}
  Dual x <> Dual y = Dual (y <> x)

instance Monoid a => Monoid (Dual a) where
  {-# INLINE mempty #-}
  mempty = Dual mempty

instance Functor Dual where
  fmap f (Dual x) = Dual (f x)

newtype All = All {getAll :: Bool}
  deriving (Eq, Ord, Show, Read, Bounded)

instance Semigroup All where
  All x <> All y = All (x && y)
  stimes n x = stimesMonoid n x

instance Monoid All where
  mempty = All True

newtype Any = Any {getAny :: Bool}
  deriving (Eq, Ord, Show, Read, Bounded)

instance Semigroup Any where
  Any x <> Any y = Any (x || y)
  stimes n x = stimesMonoid n x

instance Monoid Any where
  mempty = Any False

newtype Sum a = Sum {getSum :: a}
  deriving (Eq, Ord, Show, Read, Bounded, Num, Foldable, Traversable)

instance Num a => Semigroup (Sum a) where
  {-# INLINE (<>) #-}
  Sum x <> Sum y = Sum (x + y)
  stimes n (Sum x) = Sum (fromIntegral n * x)

instance Num a => Monoid (Sum a) where
  {-# INLINE mempty #-}
  mempty = Sum 0

instance Functor Sum where
  fmap f (Sum x) = Sum (f x)

instance Applicative Sum where
  pure x = Sum x
  Sum f <*> Sum x = Sum (f x)

instance Monad Sum where
  Sum x >>= f = f x

newtype Product a = Product {getProduct :: a}
  deriving (Eq, Ord, Show, Read, Bounded, Num, Foldable, Traversable)

instance Num a => Semigroup (Product a) where
  {-# INLINE (<>) #-}
  Product x <> Product y = Product (x * y)
  stimes n (Product x) = Product (x ^ n)

instance Num a => Monoid (Product a) where
  {-# INLINE mempty #-}
  mempty = Product 1

instance Functor Product where
  fmap f (Product x) = Product (f x)

instance Applicative Product where
  pure x = Product x
  Product f <*> Product x = Product (f x)

instance Monad Product where
  Product x >>= f = f x

newtype First a = First {getFirst :: Maybe a}
  deriving (Eq, Ord, Show, Read, Functor, Applicative, Monad, Foldable, Traversable)

instance Semigroup (First a) where
  First x <> First y = First (x <|> y)

instance Monoid (First a) where
  mempty = First Nothing

newtype Last a = Last {getLast :: Maybe a}
  deriving (Eq, Ord, Show, Read, Functor, Applicative, Monad, Foldable, Traversable)

instance Semigroup (Last a) where
  Last x <> Last y = Last (y <|> x)

instance Monoid (Last a) where
  mempty = Last Nothing

newtype Alt f a = Alt {getAlt :: f a}
  deriving (Functor, Applicative, Monad, Alternative)

deriving instance Eq (f a) => Eq (Alt f a)
deriving instance Ord (f a) => Ord (Alt f a)
deriving instance Show (f a) => Show (Alt f a)

instance Alternative f => Semigroup (Alt f a) where
  x <> y = x <|> y

instance Alternative f => Monoid (Alt f a) where
  mempty = empty

newtype Ap f a = Ap {getAp :: f a}
  deriving (Functor, Applicative, Monad, Alternative)

deriving instance Eq (f a) => Eq (Ap f a)
deriving instance Ord (f a) => Ord (Ap f a)
deriving instance Show (f a) => Show (Ap f a)

instance (Applicative f, Semigroup a) => Semigroup (Ap f a) where
  x <> y = liftA2 (<>) x y

instance (Applicative f, Monoid a) => Monoid (Ap f a) where
  mempty = pure mempty
