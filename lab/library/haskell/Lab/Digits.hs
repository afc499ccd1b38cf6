{-# LANGUAGE NoImplicitPrelude #-}

-- | The decimal form of a floating-point number: the fewest digits that no other number shares.
module Lab.Digits (floatToDigits, showFloat, showSignedFloat, scientific, positional) where

import Lab.Base
import Lab.Char
import Lab.Eq
import Lab.Floating
import Lab.Foldable
import Lab.List
import Lab.Num
import Lab.Real
import Lab.Show

-- | A number and the distances to the midpoints between it and its two neighbours, over a common
-- denominator, the last field. Any numeral strictly between the midpoints reads back as the number.
data Interval = Interval !Integer !Integer !Integer !Integer

-- | Digits and an exponent: @([1, 2], 3)@ is 0.12 times the base cubed. The number is not negative.
floatToDigits :: RealFloat a => Integer -> a -> ([Int], Int)
floatToDigits base x
  | x == 0 = ([0], 0)
  | otherwise = normalise base 0 (interval (floatDigits x) (fst (floatRange x)) (decodeFloat x))

interval :: Int -> Int -> (Integer, Int) -> Interval
interval precision lowestExponent (normalMantissa, normalExponent) =
  Interval (4 * mantissa * unit) below (2 * unit) (4 * 2 ^ max 0 (negate e))
  where
    -- decodeFloat normalises a subnormal number, which hides how far apart its neighbours are.
    e = max normalExponent (lowestExponent - precision)
    mantissa = normalMantissa `quot` 2 ^ (e - normalExponent)
    unit = 2 ^ max 0 e
    -- Just under a power of two, numbers lie twice as close.
    below = if mantissa == 2 ^ (precision - 1) && e > lowestExponent - precision then unit else 2 * unit

-- | Scales by the base until the top of the interval is at most 1, but only just.
normalise :: Integer -> Int -> Interval -> ([Int], Int)
normalise base e current@(Interval value below above scale)
  | value + above > scale = normalise base (e + 1) (Interval value below above (scale * base))
  | (value + above) * base <= scale = normalise base (e - 1) (magnify base current)
  | otherwise = (digits base current, e)

magnify :: Integer -> Interval -> Interval
magnify base (Interval value below above scale) = Interval (value * base) (below * base) (above * base) scale

digits :: Integer -> Interval -> [Int]
digits base current = case magnify base current of
  Interval value below above scale ->
    let digit = fromInteger (value `quot` scale)
        rest = value `rem` scale
     in case (rest < below, rest + above > scale) of
          (False, False) -> digit : digits base (Interval rest below above scale)
          (True, False) -> [digit]
          (False, True) -> [digit + 1]
          (True, True) -> [if 2 * rest < scale then digit else digit + 1]

showSignedFloat :: RealFloat a => Int -> a -> ShowS
showSignedFloat precedence x = showParen (precedence > 6 && (x < 0 || isNegativeZero x)) (showFloat x)

showFloat :: RealFloat a => a -> ShowS
showFloat x rest
  | isNaN x = "NaN" ++ rest
  | x < 0 || isNegativeZero x = '-' : showFloat (negate x) rest
  | isInfinite x = "Infinity" ++ rest
  | otherwise = case floatToDigits 10 x of
      (ds, e) -> (if e >= 0 && e <= 7 then positional ds e else scientific ds e) ++ rest

scientific :: [Int] -> Int -> String
scientific ds e = positional ds 1 ++ 'e' : show (e - 1)

positional :: [Int] -> Int -> String
positional ds e = orZero whole ++ '.' : orZero (replicate (negate e) '0' ++ drop e text)
  where
    text = map intToDigit ds
    whole = take e text ++ replicate (e - length text) '0'
    orZero part = if null part then "0" else part
