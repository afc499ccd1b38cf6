-- | Semigroups, and wrappers that choose one for a type.
module Data.Semigroup
  ( Semigroup (..), stimesMonoid, stimesIdempotent, stimesIdempotentMonoid, mtimesDefault, diff, cycle1,
    Min (..), Max (..), First (..), Last (..), Arg (..), ArgMin, ArgMax, WrappedMonoid (..),
    Dual (..), Endo (..), All (..), Any (..), Sum (..), Product (..)
  )
where

import Data.Monoid (All (..), Any (..), Dual (..), Endo (..), Product (..), Sum (..))
import Lab.Monad

mtimesDefault :: (Integral b, Monoid a) => b -> a -> a
mtimesDefault n x = if n == 0 then mempty else stimes n x

stimesIdempotent :: Integral b => b -> a -> a
stimesIdempotent n x = if n <= 0 then error "stimesIdempotent: positive multiplier expected" else x

stimesIdempotentMonoid :: (Integral b, Monoid a) => b -> a -> a
stimesIdempotentMonoid n x
  | n < 0 = error "stimesIdempotentMonoid: negative multiplier"
  | otherwise = if n == 0 then mempty else x

diff :: Semigroup m => m -> Endo m
diff x = Endo (x <>)

cycle1 :: Semigroup m => m -> m
cycle1 x = let endless = x <> endless in endless

newtype WrappedMonoid m = WrapMonoid {unwrapMonoid :: m}
  deriving (Eq, Ord, Show, Bounded, Semigroup, Monoid)

type ArgMin a b = Min (Arg a b)

type ArgMax a b = Max (Arg a b)

newtype Min a = Min {getMin :: a}
  deriving (Eq, Ord, Show, Read, Bounded, Num)

instance Ord a => Semigroup (Min a) where
  {-# INLINE (<>) #-}
  Min x <> Min y = Min (min x y)

instance (Ord a, Bounded a) => Monoid (Min a) where
  mempty = maxBound

instance Functor Min where
  fmap f (Min x) = Min (f x)

newtype Max a = Max {getMax :: a}
  deriving (Eq, Ord, Show, Read, Bounded, Num)

instance Ord a => Semigroup (Max a) where
  {-# INLINE (<>) #-}
  Max x <> Max y = Max (max x y)

instance (Ord a, Bounded a) => Monoid (Max a) where
  mempty = minBound

instance Functor Max where
  fmap f (Max x) = Max (f x)

newtype First a = First {getFirst :: a}
  deriving (Eq, Ord, Show, Read, Bounded)

instance Semigroup (First a) where
  x <> _ = x

instance Functor First where
  fmap f (First x) = First (f x)

newtype Last a = Last {getLast :: a}
  deriving (Eq, Ord, Show, Read, Bounded)

instance Semigroup (Last a) where
  _ <> y = y

instance Functor Last where
  fmap f (Last x) = Last (f x)

-- | Compared by its first field alone. Of two that are equal, 'min' and 'max' both keep the left.
data Arg a b = Arg a b
  deriving (Show)

instance Eq a => Eq (Arg a b) where
  Arg x _ == Arg y _ = x == y

instance Ord a => Ord (Arg a b) where
  compare (Arg x _) (Arg y _) = compare x y
  max left@(Arg x _) right@(Arg y _) = if x >= y then left else right

instance Functor (Arg a) where
  fmap f (Arg key x) = Arg key (f x)
