{-# LANGUAGE NoImplicitPrelude #-}

-- | Run-time representations of types. The solver makes the instance of each type constructor.
module Lab.Typeable where

import Lab.Base
import Lab.Constraint (unsafeCoerce)
import Lab.Eq
import Lab.Num
import Lab.Show

-- | The name as it is shown, and the name with its module, which identifies it.
data TyCon = TyCon String String

data TypeRep = TypeRep TyCon [TypeRep]

newtype Tagged a = Tagged TypeRep

class Typeable a where
  taggedTypeRep :: Tagged a

instance (Typeable f, Typeable a) => Typeable (f a) where
  taggedTypeRep = case (taggedTypeRep :: Tagged f, taggedTypeRep :: Tagged a) of
    (Tagged (TypeRep con args), Tagged arg) -> Tagged (TypeRep con (args ++ [arg]))

-- Lazy evaluation changes a function's argument type in Core, so a function type is not split as @f a@.
instance {-# OVERLAPPING #-} (Typeable a, Typeable b) => Typeable (a -> b) where
  taggedTypeRep = case (taggedTypeRep :: Tagged a, taggedTypeRep :: Tagged b) of
    (Tagged from, Tagged to) -> Tagged (mkFunTy from to)

constructorRep :: String -> String -> Tagged a
constructorRep name original = Tagged (TypeRep (TyCon name original) [])

instance Eq TyCon where
  TyCon _ a == TyCon _ b = eqString a b

instance Ord TyCon where
  compare (TyCon _ a) (TyCon _ b) = compare a b

instance Show TyCon where
  show = tyConName

instance Eq TypeRep where
  TypeRep f xs == TypeRep g ys = f == g && xs == ys

instance Ord TypeRep where
  compare (TypeRep f xs) (TypeRep g ys) = case compare f g of
    EQ -> compare xs ys
    unequal -> unequal

instance Show TypeRep where
  showsPrec context (TypeRep (TyCon name _) args) = case (name, args) of
    ("[]", [element]) -> showChar '[' . shows element . showChar ']'
    ("->", [from, to]) -> showParen (context > 8) (showsPrec 9 from . showString " -> " . showsPrec 8 to)
    ('(' : commas, _ : _) | isSaturated commas args -> showTuple (map shows args)
    (_, []) -> showString name
    _ -> showParen (context > 9) (showString name . showArguments args)
    where
      -- A tuple has one component for each comma and for the closing parenthesis.
      isSaturated (_ : commas) (_ : rest) = isSaturated commas rest
      isSaturated [] [] = True
      isSaturated _ _ = False
      showArguments [] = id
      showArguments (arg : rest) = showChar ' ' . showsPrec 10 arg . showArguments rest

typeRep :: forall proxy a. Typeable a => proxy a -> TypeRep
typeRep _ = case taggedTypeRep :: Tagged a of Tagged rep -> rep

{-# BRANCH typeOf #-}
typeOf :: forall a. Typeable a => a -> TypeRep
typeOf _ = case taggedTypeRep :: Tagged a of Tagged rep -> rep

isSameType :: Tagged a -> Tagged b -> Bool
isSameType (Tagged a) (Tagged b) = a == b

cast :: forall a b. (Typeable a, Typeable b) => a -> Maybe b
cast x = if isSameType (taggedTypeRep :: Tagged a) (taggedTypeRep :: Tagged b) then Just (unsafeCoerce x) else Nothing

gcast :: forall a b c. (Typeable a, Typeable b) => c a -> Maybe (c b)
gcast x = if isSameType (taggedTypeRep :: Tagged a) (taggedTypeRep :: Tagged b) then Just (unsafeCoerce x) else Nothing

mkFunTy :: TypeRep -> TypeRep -> TypeRep
mkFunTy from to = TypeRep (TyCon "->" "->") [from, to]

funResultTy :: TypeRep -> TypeRep -> Maybe TypeRep
funResultTy (TypeRep (TyCon "->" _) [from, to]) argument | from == argument = Just to
funResultTy _ _ = Nothing

splitTyConApp :: TypeRep -> (TyCon, [TypeRep])
splitTyConApp (TypeRep con args) = (con, args)

typeRepTyCon :: TypeRep -> TyCon
typeRepTyCon (TypeRep con _) = con

typeRepArgs :: TypeRep -> [TypeRep]
typeRepArgs (TypeRep _ args) = args

tyConName :: TyCon -> String
tyConName (TyCon name _) = name

showsTypeRep :: TypeRep -> ShowS
showsTypeRep = shows
