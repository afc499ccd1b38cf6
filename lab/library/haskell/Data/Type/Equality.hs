{-# LANGUAGE DataKinds, GADTs, TypeFamilies #-}

-- | Equality of types, as a constraint and as a value.
module Data.Type.Equality
  ( type (~), (:~:) (..), type (==), TestEquality (..)
  , sym, trans, castWith, gcastWith, apply, inner, outer
  ) where

import Lab.Constraint

infix 4 :~:, ==

data (a :: k) :~: (b :: k) where
  Refl :: a :~: a

deriving instance Eq (a :~: b)
deriving instance Ord (a :~: b)
deriving instance Show (a :~: b)

type family (a :: k) == (b :: k) :: Bool where
  a == a = 'True
  _ == _ = 'False

class TestEquality f where
  testEquality :: f a -> f b -> Maybe (a :~: b)

instance TestEquality ((:~:) a) where
  testEquality Refl Refl = Just Refl

sym :: a :~: b -> b :~: a
sym Refl = Refl

trans :: a :~: b -> b :~: c -> a :~: c
trans Refl Refl = Refl

castWith :: a :~: b -> a -> b
castWith Refl x = x

gcastWith :: a :~: b -> (a ~ b => r) -> r
gcastWith Refl x = x

apply :: f :~: g -> a :~: b -> f a :~: g b
apply Refl Refl = Refl

inner :: f a :~: g b -> a :~: b
inner Refl = Refl

outer :: f a :~: g b -> f :~: g
outer Refl = Refl
