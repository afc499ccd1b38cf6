{-# LANGUAGE NoImplicitPrelude #-}

-- | Equality and order, with their instances for the built-in types.
module Lab.Eq where

import Lab.Base
import Lab.Prim

infix 4 ==, /=, <, <=, >, >=

class Eq a where
  (==), (/=) :: a -> a -> Bool
  x == y = not (x /= y)
  x /= y = not (x == y)

class Eq a => Ord a where
  compare :: a -> a -> Ordering
  (<), (<=), (>), (>=) :: a -> a -> Bool
  max, min :: a -> a -> a
  compare x y
    | x == y = EQ
    | x <= y = LT
    | otherwise = GT
  x < y = case compare x y of { LT -> True; _ -> False }
  x <= y = case compare x y of { GT -> False; _ -> True }
  x > y = case compare x y of { GT -> True; _ -> False }
  x >= y = case compare x y of { LT -> False; _ -> True }
  max x y = if x <= y then y else x
  min x y = if x <= y then x else y

{-# INLINE comparing #-}
comparing :: Ord a => (b -> a) -> b -> b -> Ordering
comparing key x y = compare (key x) (key y)

{-# BRANCH ordering #-}
ordering :: Bool -> Bool -> Ordering
ordering less equal = if less then LT else if equal then EQ else GT

instance Eq Int where
  x == y = primIntEq x y

instance Ord Int where
  compare x y = ordering (primIntLt x y) (primIntEq x y)
  x < y = primIntLt x y
  x <= y = primIntLe x y
  x > y = primIntLt y x
  x >= y = primIntLe y x

instance Eq Integer where
  x == y = primIntegerEq x y

instance Ord Integer where
  compare x y = ordering (primIntegerLt x y) (primIntegerEq x y)
  x < y = primIntegerLt x y
  x <= y = primIntegerLe x y
  x > y = primIntegerLt y x
  x >= y = primIntegerLe y x

instance Eq Double where
  x == y = primDoubleEq x y

instance Ord Double where
  compare x y = ordering (primDoubleLt x y) (primDoubleEq x y)
  x < y = primDoubleLt x y
  x <= y = primDoubleLe x y
  x > y = primDoubleLt y x
  x >= y = primDoubleLe y x

instance Eq Float where
  x == y = primFloatEq x y

instance Ord Float where
  compare x y = ordering (primFloatLt x y) (primFloatEq x y)
  x < y = primFloatLt x y
  x <= y = primFloatLe x y
  x > y = primFloatLt y x
  x >= y = primFloatLe y x

instance Eq Char where
  x == y = primCharToInt x == primCharToInt y

instance Ord Char where
  compare x y = compare (primCharToInt x) (primCharToInt y)
  x < y = primCharToInt x < primCharToInt y
  x <= y = primCharToInt x <= primCharToInt y
  x > y = primCharToInt x > primCharToInt y
  x >= y = primCharToInt x >= primCharToInt y

instance Eq () where
  () == () = True

instance Ord () where
  compare () () = EQ

instance Eq Bool where
  x == y = if x then y else not y

instance Ord Bool where
  compare False True = LT
  compare True False = GT
  compare _ _ = EQ

instance Eq Ordering where
  LT == LT = True
  EQ == EQ = True
  GT == GT = True
  _ == _ = False

instance Ord Ordering where
  LT <= _ = True
  _ <= GT = True
  x <= y = x == y

instance Eq a => Eq [a] where
  left == right = go left right
    where
      go [] [] = True
      go (x : xs) (y : ys) = x == y && go xs ys
      go _ _ = False

instance Ord a => Ord [a] where
  compare left right = go left right
    where
      go [] [] = EQ
      go [] _ = LT
      go _ [] = GT
      go (x : xs) (y : ys) = case compare x y of
        EQ -> go xs ys
        unequal -> unequal

-- | Equality of strings with no dictionary, for string patterns.
eqString :: String -> String -> Bool
eqString [] [] = True
eqString (x : xs) (y : ys) = x == y && eqString xs ys
eqString _ _ = False
