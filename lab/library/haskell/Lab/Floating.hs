{-# LANGUAGE NoImplicitPrelude #-}

-- | The top of the numeric tower, and the layout of an IEEE 754 number.
module Lab.Floating where

import Lab.Base
import Lab.Eq
import Lab.Num
import Lab.Prim
import Lab.Real

infixr 8 **

class Fractional a => Floating a where
  pi :: a
  exp, log, sqrt :: a -> a
  (**), logBase :: a -> a -> a
  sin, cos, tan, asin, acos, atan :: a -> a
  sinh, cosh, tanh, asinh, acosh, atanh :: a -> a
  sqrt x = x ** 0.5
  x ** y = exp (log x * y)
  logBase base x = log x / log base
  tan x = sin x / cos x
  tanh x = sinh x / cosh x

class (RealFrac a, Floating a) => RealFloat a where
  floatRadix :: a -> Integer
  floatDigits :: a -> Int
  floatRange :: a -> (Int, Int)
  decodeFloat :: a -> (Integer, Int)
  encodeFloat :: Integer -> Int -> a
  exponent :: a -> Int
  significand :: a -> a
  scaleFloat :: Int -> a -> a
  isNaN, isInfinite, isDenormalized, isNegativeZero, isIEEE :: a -> Bool
  atan2 :: a -> a -> a
  exponent x = case decodeFloat x of (m, e) -> if m == 0 then 0 else e + floatDigits x
  significand x = encodeFloat (fst (decodeFloat x)) (negate (floatDigits x))
  scaleFloat k x
    | x == 0 || isNaN x || isInfinite x = x
    | otherwise = case decodeFloat x of (m, e) -> encodeFloat m (e + max (-100000) (min 100000 k))
  atan2 y x
    | isNaN x || isNaN y = x + y
    | x > 0 = atan (y / x)
    | y < 0 || isNegativeZero y = negate (atan2 (negate y) x)
    | y == 0 = if x < 0 || isNegativeZero x then pi else y
    | x == 0 = pi / 2
    | otherwise = pi + atan (y / x)

-- | 'decodeFloat' of a bit pattern, given the widths of its fraction and exponent fields.
decodeBits :: Int -> Int -> Int -> (Integer, Int)
decodeBits fractionWidth exponentWidth bits
  | biased /= 0 = signed (fraction + primIntShiftLeft 1 fractionWidth) (biased - bias)
  | fraction == 0 = (0, 0)
  | otherwise = signed (primIntShiftLeft fraction gap) (1 - bias - gap)
  where
    field from width = primIntAnd (primWordShiftRight bits from) (primIntShiftLeft 1 width - 1)
    fraction = field 0 fractionWidth
    biased = field fractionWidth exponentWidth
    bias = primIntShiftLeft 1 (exponentWidth - 1) - 1 + fractionWidth
    gap = primIntLeadingZeros fraction - (63 - fractionWidth)
    signed :: Int -> Int -> (Integer, Int)
    signed m e = (toInteger (if field (fractionWidth + exponentWidth) 1 == 1 then negate m else m), e)

-- | @m * 2^e@, rounded by a division. Far outside every format's range the exponent is cut short.
encodeWith :: (Integer -> Integer -> a) -> Integer -> Int -> a
encodeWith divide m e
  | e >= 0 = divide (primIntegerShiftLeft m (min e 2000)) 1
  | otherwise = divide m (primIntegerShiftLeft 1 (negate (max e (-2000 - primIntegerBitLength m))))

-- | @m * 2^e@, exactly.
binaryRational :: (Integer, Int) -> Rational
binaryRational (m, e)
  | e >= 0 || m == 0 = primIntegerShiftLeft m (max 0 e) :% 1
  | otherwise = primIntegerShiftRight m twos :% primIntegerShiftLeft 1 (negate e - twos)
  where
    twos = min (negate e) (primIntTrailingZeros (fromInteger m))
