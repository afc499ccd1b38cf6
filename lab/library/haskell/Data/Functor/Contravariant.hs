-- | Functors that consume their type argument.
module Data.Functor.Contravariant
  ( Contravariant (..), phantom, (>$<), (>$$<), ($<), Predicate (..), Comparison (..), defaultComparison,
    Equivalence (..), defaultEquivalence, Op (..)
  )
where

import Data.Function (on)
import Data.Functor.Const
import Data.Proxy

infixl 4 >$, $<, >$<, >$$<

class Contravariant f where
  contramap :: (a -> b) -> f b -> f a
  (>$) :: b -> f b -> f a
  x >$ consumer = contramap (\_ -> x) consumer

phantom :: (Functor f, Contravariant f) => f a -> f b
phantom x = () >$ (() <$ x)

(>$<) :: Contravariant f => (a -> b) -> f b -> f a
f >$< consumer = contramap f consumer

(>$$<) :: Contravariant f => f b -> (a -> b) -> f a
consumer >$$< f = contramap f consumer

($<) :: Contravariant f => f b -> b -> f a
consumer $< x = x >$ consumer

instance Contravariant (Const a) where
  contramap _ (Const x) = Const x

instance Contravariant Proxy where
  contramap _ _ = Proxy

newtype Predicate a = Predicate {getPredicate :: a -> Bool}

instance Contravariant Predicate where
  contramap f (Predicate test) = Predicate (test . f)

instance Semigroup (Predicate a) where
  Predicate p <> Predicate q = Predicate (\x -> p x && q x)

instance Monoid (Predicate a) where
  mempty = Predicate (\_ -> True)

newtype Comparison a = Comparison {getComparison :: a -> a -> Ordering}
  deriving (Semigroup, Monoid)

instance Contravariant Comparison where
  contramap f (Comparison order) = Comparison (order `on` f)

defaultComparison :: Ord a => Comparison a
defaultComparison = Comparison compare

newtype Equivalence a = Equivalence {getEquivalence :: a -> a -> Bool}

instance Contravariant Equivalence where
  contramap f (Equivalence same) = Equivalence (same `on` f)

defaultEquivalence :: Eq a => Equivalence a
defaultEquivalence = Equivalence (==)

newtype Op r a = Op {getOp :: a -> r}
  deriving (Semigroup, Monoid)

instance Contravariant (Op r) where
  contramap f (Op g) = Op (g . f)
