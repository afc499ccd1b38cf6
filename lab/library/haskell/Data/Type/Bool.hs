{-# LANGUAGE DataKinds, TypeFamilies #-}

-- | Booleans in types.
module Data.Type.Bool (If, type (&&), type (||), Not) where

infixr 3 &&
infixr 2 ||

type family If (condition :: Bool) (yes :: k) (no :: k) :: k where
  If 'True yes _ = yes
  If 'False _ no = no

type family (a :: Bool) && (b :: Bool) :: Bool where
  'True && b = b
  'False && _ = 'False
  a && 'True = a
  _ && 'False = 'False

type family (a :: Bool) || (b :: Bool) :: Bool where
  'False || b = b
  'True || _ = 'True
  a || 'False = a
  _ || 'True = 'True

type family Not (a :: Bool) :: Bool where
  Not 'True = 'False
  Not 'False = 'True
