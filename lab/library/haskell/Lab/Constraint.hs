{-# LANGUAGE DataKinds, NoImplicitPrelude, TypeFamilies #-}

-- | The classes and kinds that the type checker knows. Every module depends on this one.
module Lab.Constraint where

infix 4 ~

-- The solver allows a use of these two instances only where it proves the equality.
class (a :: k) ~ (b :: k)

instance a ~ b

class Coercible (a :: k) (b :: k)

instance Coercible a b

foreign import prim "Cast" unsafeCoerce :: a -> b

{-# INLINE coerce #-}
coerce :: forall a b. Coercible a b => a -> b
coerce x = unsafeCoerce x

-- | Marks a constraint that starts with a variable or a type family, so that Core can tell its
-- dictionary from a value. It reduces to its argument once that starts with a class.
type family Abstract (c :: Constraint) :: Constraint where {}

-- | A tuple of constraints, where it is a type argument or the result of a type family.
class (a, b) => Both a b

instance (a, b) => Both a b

-- | The empty tuple of constraints.
class Trivial

instance Trivial

-- | The kind of the literal @3@. Its constructors make a type from a run-time number, for @someNatVal@.
data Nat = NatZero | NatTwice Nat | NatTwicePlusOne Nat

-- | The kind of the literal @"text"@. Its constructors serve @someSymbolVal@.
data Symbol = SymbolEmpty | SymbolCons Nat Symbol
