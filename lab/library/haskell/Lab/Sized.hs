{-# LANGUAGE NoImplicitPrelude #-}

-- | The arithmetic of every integer type of fixed width, written once.
--
-- A value is an Int, extended from its width by its sign or by zeros. Each type in "Lab.Word" and
-- "Data.Int" derives its instances from these at a known 'Width'. The methods are INLINE, so the
-- tests on the width fold away and no dictionary is left.
module Lab.Sized (Sized, Width (..)) where

import Lab.Base
import Lab.Bits
import Lab.Enum
import Lab.Eq
import Lab.Error
import Lab.Gen
import Lab.Ix
import Lab.Num
import Lab.Prim
import Lab.Read
import Lab.Real
import Lab.Show

newtype Sized w = Sized Int

-- | The argument serves only to name the type.
class Width w where
  width :: Sized w -> Int
  signed :: Sized w -> Bool
  typeName :: Sized w -> String

{-# INLINE raw #-}
raw :: Sized w -> Int
raw (Sized n) = n

-- | Whether values may exceed the largest Int.
{-# INLINE fullWord #-}
fullWord :: Width w => Sized w -> Bool
fullWord x = width x == 64 && not (signed x)

{-# INLINE zeroExtended #-}
zeroExtended :: Width w => Sized w -> Int
zeroExtended x = primWordShiftRight (primIntShiftLeft (raw x) (64 - width x)) (64 - width x)

{-# INLINE wrap #-}
wrap :: Width w => Sized w -> Sized w
wrap x
  | signed x = Sized (primIntShiftRight (primIntShiftLeft (raw x) (64 - width x)) (64 - width x))
  | otherwise = Sized (zeroExtended x)

{-# INLINE narrow #-}
narrow :: Width w => Int -> Sized w
narrow n = wrap (Sized n)

{-# INLINE largest #-}
largest :: Width w => Sized w -> Sized w
largest x = Sized (primWordShiftRight (-1) (64 - width x + fromEnum (signed x)))

{-# INLINE smallest #-}
smallest :: Width w => Sized w -> Sized w
smallest x = Sized (if signed x then complement (raw (largest x)) else 0)

{-# NOINLINE enumFailure #-}
enumFailure :: String -> String -> String -> a
enumFailure function name reason = error ("Enum." ++ function ++ "{" ++ name ++ "}: " ++ reason)

{-# NOINLINE badTag #-}
badTag :: String -> Int -> Integer -> Integer -> a
badTag name n low high = enumFailure "toEnum" name ("tag (" ++ show n ++ ") is outside of bounds " ++ show (low, high))

-- | The narrowed value, if narrowing left the number as it was.
{-# INLINE fitting #-}
fitting :: Width w => Int -> Sized w -> Sized w
fitting n x
  | raw x == n && (signed x || n >= 0) = x
  | otherwise = badTag (typeName x) n (toInteger (smallest x)) (toInteger (largest x))

instance Eq (Sized w) where
  Sized x == Sized y = x == y

instance Width w => Ord (Sized w) where
  {-# INLINE compare #-}
  {-# INLINE (<) #-}
  {-# INLINE (<=) #-}
  {-# INLINE (>) #-}
  {-# INLINE (>=) #-}
  {-# INLINE max #-}
  {-# INLINE min #-}
  compare x y = ordering (x < y) (x == y)
  x < y = if fullWord x then primWordLt (raw x) (raw y) else raw x < raw y
  x <= y = not (y < x)
  x > y = y < x
  x >= y = not (x < y)
  max x y = if x < y then y else x
  min x y = if x < y then x else y

instance Width w => Show (Sized w) where
  {-# INLINE showsPrec #-}
  showsPrec precedence x = showsPrec precedence (toInteger x)

instance Width w => Read (Sized w) where
  {-# INLINE readsPrec #-}
  readsPrec precedence = readIntegral precedence

instance Width w => Bounded (Sized w) where
  {-# INLINE minBound #-}
  {-# INLINE maxBound #-}
  minBound = smallest (Sized 0)
  maxBound = largest (Sized 0)

instance Width w => Num (Sized w) where
  {-# INLINE (+) #-}
  {-# INLINE (-) #-}
  {-# INLINE (*) #-}
  {-# INLINE negate #-}
  {-# INLINE abs #-}
  {-# INLINE signum #-}
  {-# INLINE fromInteger #-}
  x + y = narrow (raw x + raw y)
  x - y = narrow (raw x - raw y)
  x * y = narrow (raw x * raw y)
  negate x = narrow (negate (raw x))
  abs x = if signed x then narrow (abs (raw x)) else x
  signum x = Sized (if signed x then signum (raw x) else fromEnum (raw x /= 0))
  fromInteger n = narrow (fromInteger n)

instance Width w => Real (Sized w) where
  {-# INLINE toRational #-}
  toRational x = toInteger x :% 1

instance Width w => Enum (Sized w) where
  {-# INLINE succ #-}
  {-# INLINE pred #-}
  {-# INLINE toEnum #-}
  {-# INLINE fromEnum #-}
  {-# INLINE enumFrom #-}
  {-# INLINE enumFromThen #-}
  {-# INLINE enumFromTo #-}
  {-# INLINE enumFromThenTo #-}
  {-# INLINE enumFromGen #-}
  {-# INLINE enumFromThenGen #-}
  {-# INLINE enumFromToGen #-}
  {-# INLINE enumFromThenToGen #-}
  succ x
    | x == largest x = enumFailure "succ" (typeName x) "tried to take `succ' of maxBound"
    | otherwise = Sized (raw x + 1)
  pred x
    | x == smallest x = enumFailure "pred" (typeName x) "tried to take `pred' of minBound"
    | otherwise = Sized (raw x - 1)
  toEnum n = fitting n (narrow n)
  fromEnum x
    | fullWord x && raw x < 0 = enumFailure "fromEnum" (typeName x) "value is outside of Int's bounds"
    | otherwise = raw x
  enumFrom x = genToList (enumFromGen x)
  enumFromThen x y = genToList (enumFromThenGen x y)
  enumFromTo x z = genToList (enumFromToGen x z)
  enumFromThenTo x y z = genToList (enumFromThenToGen x y z)
  enumFromGen x = enumFromToGen x (largest x)
  enumFromThenGen x y = enumFromThenToGen x y (if y >= x then largest x else smallest x)
  enumFromToGen x z = mapGen Sized (countGen (x <= z) (raw x) (raw z))
  enumFromThenToGen x y z =
    mapGen Sized (strideGen (\a b -> (Sized a `asTypeOf` x) <= Sized b) (raw x) (raw y) (raw z))

-- | A division, by the first function if the type is signed and by the second if not.
{-# INLINE divideBy #-}
divideBy :: Width w => (Int -> Int -> Int) -> (Int -> Int -> Int) -> Sized w -> Sized w -> Sized w
divideBy signedDivision unsignedDivision x y
  | signed x = let n = signedDivision (raw x) (raw y) in if n > raw (largest x) then overflow () else Sized n
  | raw y == 0 = divideByZero ()
  | otherwise = Sized (unsignedDivision (raw x) (raw y))

instance Width w => Integral (Sized w) where
  {-# INLINE quot #-}
  {-# INLINE rem #-}
  {-# INLINE div #-}
  {-# INLINE mod #-}
  {-# INLINE quotRem #-}
  {-# INLINE divMod #-}
  {-# INLINE toInteger #-}
  quot x y = divideBy quot primWordQuot x y
  rem x y = divideBy rem primWordRem x y
  div x y = divideBy div primWordQuot x y
  mod x y = divideBy mod primWordRem x y
  quotRem x y = (quot x y, rem x y)
  divMod x y = (div x y, mod x y)
  toInteger x = if fullWord x then primWordToInteger (raw x) else toInteger (raw x)

instance Width w => Ix (Sized w) where
  {-# INLINE range #-}
  {-# INLINE index #-}
  {-# INLINE unsafeIndex #-}
  {-# INLINE inRange #-}
  range (low, high) = enumFromTo low high
  index bounds i = if inRange bounds i then unsafeIndex bounds i else badIndex ()
  unsafeIndex (low, _) i = raw i - raw low
  inRange (low, high) i = low <= i && i <= high

instance Width w => Bits (Sized w) where
  {-# INLINE (.&.) #-}
  {-# INLINE (.|.) #-}
  {-# INLINE xor #-}
  {-# INLINE complement #-}
  {-# INLINE rotate #-}
  {-# INLINE zeroBits #-}
  {-# INLINE bit #-}
  {-# INLINE testBit #-}
  {-# INLINE bitSizeMaybe #-}
  {-# INLINE isSigned #-}
  {-# INLINE shiftL #-}
  {-# INLINE shiftR #-}
  {-# INLINE popCount #-}
  x .&. y = Sized (raw x .&. raw y)
  x .|. y = Sized (raw x .|. raw y)
  xor x y = Sized (xor (raw x) (raw y))
  complement x = narrow (complement (raw x))
  rotate x n =
    let count = n .&. (width x - 1)
     in narrow (primIntShiftLeft (raw x) count .|. primWordShiftRight (zeroExtended x) (width x - count))
  zeroBits = Sized 0
  bit n = narrow (bit n)
  testBit x n = testBit (zeroExtended x) n
  bitSizeMaybe x = Just (width x)
  isSigned x = signed x
  shiftL x n = narrow (shiftL (raw x) n)
  shiftR x n = Sized (if signed x then shiftR (raw x) n else byCount n (primWordShiftRight (raw x) n) 0)
  popCount x = popCount (zeroExtended x)

instance Width w => FiniteBits (Sized w) where
  {-# INLINE finiteBitSize #-}
  {-# INLINE countLeadingZeros #-}
  {-# INLINE countTrailingZeros #-}
  finiteBitSize x = width x
  countLeadingZeros x = countLeadingZeros (zeroExtended x) - (64 - width x)
  countTrailingZeros x = min (width x) (countTrailingZeros (raw x))
