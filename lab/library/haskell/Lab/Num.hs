{-# LANGUAGE NoImplicitPrelude #-}

-- | The class Num, with the arithmetic and the decimal form of Int and Integer.
module Lab.Num (Num (..), subtract, showApplied, showRecord) where

import Lab.Base
import Lab.Eq
import Lab.Prim
import Lab.Show

infixl 7 *
infixl 6 +, -

class Num a where
  (+), (-), (*) :: a -> a -> a
  negate, abs, signum :: a -> a
  fromInteger :: Integer -> a
  x - y = x + negate y
  negate x = 0 - x

{-# INLINE subtract #-}
subtract :: Num a => a -> a -> a
subtract x y = y - x

instance Num Int where
  x + y = primIntAdd x y
  x - y = primIntSub x y
  x * y = primIntMul x y
  negate x = primIntSub 0 x
  abs x = if x < 0 then negate x else x
  signum x = if x < 0 then -1 else if x == 0 then 0 else 1
  fromInteger n = primIntegerToInt n

instance Num Integer where
  x + y = primIntegerAdd x y
  x - y = primIntegerSub x y
  x * y = primIntegerMul x y
  negate x = primIntegerSub 0 x
  abs x = if x < 0 then negate x else x
  signum x = if x < 0 then -1 else if x == 0 then 0 else 1
  fromInteger n = n

instance Show Int where
  {-# NOINLINE showsPrec #-}
  showsPrec precedence n rest
    | n >= 0 = wordDigits 1 n rest
    | otherwise = showParen (precedence > 6) (showChar '-' . wordDigits 1 (negate n)) rest

instance Show Integer where
  {-# NOINLINE showsPrec #-}
  showsPrec precedence n rest
    | n >= 0 = naturalDigits n rest
    | otherwise = showParen (precedence > 6) (showChar '-' . naturalDigits (negate n)) rest

-- | At least that many digits of an unsigned word. Unsigned, so that @negate minBound@ is right.
wordDigits :: Int -> Int -> ShowS
wordDigits !width n !rest
  | n == 0 && width <= 0 = rest
  | otherwise = case primIntToChar (primCharToInt '0' + primWordRem n 10) of
      !digit -> wordDigits (width - 1) (primWordQuot n 10) (digit : rest)

-- | Halves the number by 10^18, 10^36, 10^72 and so on: a division a digit would be quadratic.
naturalDigits :: Integer -> ShowS
naturalDigits number after = leading (powers 1000000000000000000 []) number after
  where
    powers power smaller = if power > number then smaller else powers (power * power) (power : smaller)
    leading [] n rest = wordDigits 1 (primIntegerToInt n) rest
    leading (power : smaller) n rest
      | n < power = leading smaller n rest
      | otherwise = halves leading power smaller n rest
    padded [] n rest = wordDigits 18 (primIntegerToInt n) rest
    padded (power : smaller) n rest = halves padded power smaller n rest
    halves upper power smaller n rest =
      let high = primIntegerQuot n power in upper smaller high (padded smaller (n - high * power) rest)

-- | @name x@, as a constructor with one field is shown.
showApplied :: Show a => Int -> String -> a -> ShowS
showApplied precedence name x = showParen (precedence > 10) (showString name . showSpace . showsPrec 11 x)

-- | @Name {field = x}@.
showRecord :: Show a => Int -> String -> String -> a -> ShowS
showRecord precedence name field x =
  showParen (precedence > 10) (showString (name ++ " {" ++ field ++ " = ") . shows x . showChar '}')
