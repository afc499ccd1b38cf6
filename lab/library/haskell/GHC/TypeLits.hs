{-# LANGUAGE DataKinds, GADTs, NoStarIsType, TypeFamilies #-}

-- | Numbers and strings in types. The solver makes the instance of each literal, and Core's
-- @families.rs@ reduces the families that have no equations here.
module GHC.TypeLits
  ( Nat, Symbol, KnownNat, KnownSymbol, natVal, symbolVal, sameNat, sameSymbol
  , SomeNat (..), SomeSymbol (..), someNatVal, someSymbolVal
  , type (+), type (-), type (*), type (^), Div, Mod, type (<=), type (<=?), CmpNat, CmpSymbol, AppendSymbol
  , TypeError, ErrorMessage (..)
  ) where

import Data.Proxy
import Data.Type.Equality
import Lab.Constraint

infixr 8 ^
infixl 7 *, `Div`, `Mod`
infixl 6 +, -, :<>:
infixl 5 :$$:
infix 4 <=, <=?

type family (a :: Nat) + (b :: Nat) :: Nat where {}
type family (a :: Nat) - (b :: Nat) :: Nat where {}
type family (a :: Nat) * (b :: Nat) :: Nat where {}
type family (a :: Nat) ^ (b :: Nat) :: Nat where {}
type family Div (a :: Nat) (b :: Nat) :: Nat where {}
type family Mod (a :: Nat) (b :: Nat) :: Nat where {}
type family CmpNat (a :: Nat) (b :: Nat) :: Ordering where {}
type family CmpSymbol (a :: Symbol) (b :: Symbol) :: Ordering where {}
type family AppendSymbol (a :: Symbol) (b :: Symbol) :: Symbol where {}

type family IsAtMost (order :: Ordering) :: Bool where
  IsAtMost 'GT = 'False
  IsAtMost _ = 'True

type a <=? b = IsAtMost (CmpNat a b)

type a <= b = (a <=? b) ~ 'True

data ErrorMessage
  = Text Symbol
  | forall t. ShowType t
  | ErrorMessage :<>: ErrorMessage
  | ErrorMessage :$$: ErrorMessage

-- | It never reduces, so a constraint that needs it is reported with the message in it.
type family TypeError (message :: ErrorMessage) :: k where {}

class KnownNat (n :: Nat) where
  natValue :: Proxy n -> Integer

class KnownSymbol (s :: Symbol) where
  symbolValue :: Proxy s -> String

{-# BRANCH natVal #-}
natVal :: forall n proxy. KnownNat n => proxy n -> Integer
natVal _ = natValue (Proxy :: Proxy n)

{-# BRANCH symbolVal #-}
symbolVal :: forall s proxy. KnownSymbol s => proxy s -> String
symbolVal _ = symbolValue (Proxy :: Proxy s)

sameNat :: (KnownNat a, KnownNat b) => p a -> q b -> Maybe (a :~: b)
sameNat a b = if natVal a == natVal b then Just (unsafeCoerce (Refl :: () :~: ())) else Nothing

sameSymbol :: (KnownSymbol a, KnownSymbol b) => p a -> q b -> Maybe (a :~: b)
sameSymbol a b = if symbolVal a == symbolVal b then Just (unsafeCoerce (Refl :: () :~: ())) else Nothing

data SomeNat = forall n. KnownNat n => SomeNat (Proxy n)

data SomeSymbol = forall s. KnownSymbol s => SomeSymbol (Proxy s)

instance Eq SomeNat where
  SomeNat a == SomeNat b = natVal a == natVal b

instance Show SomeNat where
  showsPrec context (SomeNat n) = showsPrec context (natVal n)

instance Eq SomeSymbol where
  SomeSymbol a == SomeSymbol b = symbolVal a == symbolVal b

instance Show SomeSymbol where
  showsPrec context (SomeSymbol s) = showsPrec context (symbolVal s)

instance KnownNat 'NatZero where
  natValue _ = 0

instance KnownNat n => KnownNat ('NatTwice n) where
  natValue _ = 2 * natValue (Proxy :: Proxy n)

instance KnownNat n => KnownNat ('NatTwicePlusOne n) where
  natValue _ = 2 * natValue (Proxy :: Proxy n) + 1

instance KnownSymbol 'SymbolEmpty where
  symbolValue _ = ""

instance (KnownNat c, KnownSymbol s) => KnownSymbol ('SymbolCons c s) where
  symbolValue _ = toEnum (fromInteger (natValue (Proxy :: Proxy c))) : symbolValue (Proxy :: Proxy s)

someNatVal :: Integer -> Maybe SomeNat
someNatVal n = if n < 0 then Nothing else Just (reflectNat n)

-- | A type made of the binary digits of a number that is not negative.
reflectNat :: Integer -> SomeNat
reflectNat 0 = SomeNat (Proxy :: Proxy 'NatZero)
reflectNat n = case reflectNat (n `div` 2) of
  SomeNat (_ :: Proxy half)
    | even n -> SomeNat (Proxy :: Proxy ('NatTwice half))
    | otherwise -> SomeNat (Proxy :: Proxy ('NatTwicePlusOne half))

someSymbolVal :: String -> SomeSymbol
someSymbolVal [] = SomeSymbol (Proxy :: Proxy 'SymbolEmpty)
someSymbolVal (c : cs) = case (reflectNat (toInteger (fromEnum c)), someSymbolVal cs) of
  (SomeNat (_ :: Proxy code), SomeSymbol (_ :: Proxy rest)) -> SomeSymbol (Proxy :: Proxy ('SymbolCons code rest))
