-- | Orderings.
module Data.Ord (Ord (..), Ordering (..), comparing, Down (..), module Lab.Optional.Ord) where

import Lab.Eq
import Lab.Num
import Lab.Optional.Ord
import Lab.Read

-- | Reverses the order.
newtype Down a = Down {getDown :: a}
  deriving (Eq, Num, Semigroup, Monoid)

instance Show a => Show (Down a) where
  showsPrec precedence (Down x) = showApplied precedence "Down" x

instance Ord a => Ord (Down a) where
  {-# INLINE compare #-}
  compare (Down x) (Down y) = compare y x

instance Bounded a => Bounded (Down a) where
  minBound = Down maxBound
  maxBound = Down minBound

instance Functor Down where
  fmap f (Down x) = Down (f x)

instance Read a => Read (Down a) where
  readsPrec precedence = readApplied precedence "Down" Down
