{-# LANGUAGE BangPatterns, ExistentialQuantification, NoImplicitPrelude, RankNTypes #-}

-- | Descriptors of data types, after Scala 3's Mirror, and one implementation each of Eq, Ord and Show
-- that works from any descriptor. Only @--deriving shared@ and @--deriving per-site@ use it.
module Lab.Mirror where

import Lab.Base
import Lab.Eq
import Lab.Num
import Lab.Show

-- | A sum has the position of a value's constructor, and a product for each constructor.
data Mirror t = ProductOf (Product t) | SumOf (t -> Int) [Product t]

-- | A constructor: its name as it is shown, how it is written, and its @fromProduct@.
data Product t = Product String Notation (Elements t -> t)

data Notation = Prefix | Infix Int | Record [String]

-- | What @fromProduct@ builds a value from. It gives a value for each field, named by its accessor.
data Elements t = Elements (forall f. (t -> f) -> f)

-- | A descriptor, with one class's instances for the fields of each constructor.
data Derived field t = Derived (Mirror t) [[field]]

data EqField t = forall f. Eq f => EqField (t -> f)

data OrdField t = forall f. Ord f => OrdField (t -> f)

data ShowField t = forall f. Show f => ShowField (t -> f)

{-# INLINE element #-}
element :: Elements t -> (t -> f) -> f
element (Elements source) accessor = source accessor

{-# INLINE ordinal #-}
ordinal :: Mirror t -> t -> Int
ordinal (ProductOf _) !_ = 0
ordinal (SumOf position _) x = position x

-- | An ordinal is always in range, so this needs none of the checks of @!!@.
pick :: Int -> [a] -> a
pick i (x : xs) = if i == 0 then x else pick (i - 1) xs

-- The last field is compared in tail position, so that a long chain takes no stack.
{-# NOINLINE genericEqual #-}
genericEqual :: Derived (EqField t) t -> t -> t -> Bool
genericEqual (Derived mirror instances) x y = i == ordinal mirror y && go (pick i instances)
  where
    i = ordinal mirror x
    go [] = True
    go [EqField get] = get x == get y
    go (EqField get : others) = get x == get y && go others

{-# NOINLINE genericCompare #-}
genericCompare :: Derived (OrdField t) t -> t -> t -> Ordering
genericCompare (Derived mirror instances) x y = if i == j then go (pick i instances) else compare i j
  where
    i = ordinal mirror x
    j = ordinal mirror y
    go [] = EQ
    go [OrdField get] = compare (get x) (get y)
    go (OrdField get : others) = case compare (get x) (get y) of
      EQ -> go others
      unequal -> unequal

-- See Note [Comparing NaN] in the front end.
{-# NOINLINE genericLess #-}
genericLess :: Derived (OrdField t) t -> t -> t -> Bool
genericLess (Derived mirror instances) x y = if i == j then go (pick i instances) else i < j
  where
    i = ordinal mirror x
    j = ordinal mirror y
    go [] = False
    go [OrdField get] = get x < get y
    go (OrdField get : others) = case compare (get x) (get y) of
      LT -> True
      EQ -> go others
      GT -> False

{-# NOINLINE genericShowsPrec #-}
genericShowsPrec :: Derived (ShowField t) t -> Int -> t -> ShowS
genericShowsPrec (Derived mirror instances) context x rest = case (notation, pick i instances) of
  (_, []) -> label ++ rest
  (Infix level, [left, right]) ->
    let operands after = field (level + 1) left (' ' : label ++ ' ' : field (level + 1) right after)
     in showParen (context > level) operands rest
  (Record names, fields) -> applied (\after -> ' ' : '{' : named names fields ('}' : after))
  (_, fields) -> applied (positional fields)
  where
    i = ordinal mirror x
    Product label notation _ = case mirror of
      ProductOf only -> only
      SumOf _ products -> pick i products
    applied fields = showParen (context > 10) (\after -> label ++ fields after) rest
    field level (ShowField get) after = showsPrec level (get x) after
    positional [] after = after
    positional (first : others) after = ' ' : field 11 first (positional others after)
    named (name : names) (first : others) after = name ++ " = " ++ field 0 first (more names others after)
    named _ _ after = after
    more [] _ after = after
    more names others after = ',' : ' ' : named names others after
