-- | The instances that boxed and unboxed vectors both have.
module Lab.Vector.Variant.Instances () where

import qualified Lab.Vector.Variant.Construction as Vector
import qualified Lab.Vector.Variant.Consumption as Vector
import Lab.Vector.Variant.Storage hiding (length)
import qualified Lab.Vector.Variant.Storage as Vector (length)

instance (Eq a, Unbox a) => Eq (Vector a) where
  xs == ys = Vector.length xs == Vector.length ys && and (Vector.indexedGen (\index x -> x == Vector.unsafeIndex ys index) xs)

instance (Ord a, Unbox a) => Ord (Vector a) where
  compare xs ys = compare (Vector.toList xs) (Vector.toList ys)

instance (Show a, Unbox a) => Show (Vector a) where
  showsPrec _ vector = shows (Vector.toList vector)

instance (Read a, Unbox a) => Read (Vector a) where
  readsPrec precedence text = [(Vector.fromList list, rest) | (list, rest) <- readsPrec precedence text]

instance Unbox a => Semigroup (Vector a) where
  xs <> ys = xs Vector.++ ys

instance Unbox a => Monoid (Vector a) where
  mempty = Vector.empty
  mconcat parts = Vector.concat parts
