{-# LANGUAGE GADTs #-}

-- | Run-time representations of types, and casts that they check.
module Data.Typeable
  ( Typeable, TypeRep, TyCon, Proxy (..), (:~:) (..)
  , typeOf, typeRep, cast, gcast, eqT
  , mkFunTy, funResultTy, splitTyConApp, typeRepTyCon, typeRepArgs, tyConName, showsTypeRep
  ) where

import Data.Proxy
import Data.Type.Equality
import Lab.Typeable

eqT :: forall a b. (Typeable a, Typeable b) => Maybe (a :~: b)
eqT = gcast (Refl :: a :~: a)
