-- | Numbers in other bases, and to a given number of decimal places.
module Numeric
  ( showIntAtBase, showInt, showHex, showOct, showSigned, showFloat, showFFloat, showEFloat, showGFloat,
    showFFloatAlt, showGFloatAlt, floatToDigits, readSigned, readInt, readDec, readHex, readOct, readFloat,
    lexDigits, fromRat, Floating (..), module Lab.Optional.Numeric
  )
where

import Lab.Char
import Lab.Digits
import Lab.Optional.Numeric
import Lab.Radix
import Lab.Read (readFractional)

showInt :: Integral a => a -> ShowS
showInt n = if n < 0 then error "Numeric.showInt: can't show negative numbers" else shows (toInteger n)

showHex, showOct :: Integral a => a -> ShowS
showHex n = showIntAtBase 16 intToDigit n
showOct n = showIntAtBase 8 intToDigit n

readDec, readHex, readOct :: (Eq a, Num a) => ReadS a
readDec text = readInt 10 isDigit digitToInt text
readHex text = readInt 16 isHexDigit digitToInt text
readOct text = readInt 8 isOctDigit digitToInt text

showFFloat :: RealFloat a => Maybe Int -> a -> ShowS
showFFloat places x = formatted (maybe positional (fixed . max 0) places) x
  where
    fixed n ds e = withPoint n (show (leading (e + n) ds))

showEFloat :: RealFloat a => Maybe Int -> a -> ShowS
showEFloat places x = formatted (maybe (\ds e -> scientific ds (if x == 0 then 1 else e)) (rounded . max 0) places) x
  where
    rounded n ds e =
      let text = show (leading (n + 1) ds)
       in withPoint n (take (n + 1) text) ++ 'e' : show (if x == 0 then 0 else e - 1 + length text - (n + 1))

-- | Positional from 0.1 up to 10^7, and scientific elsewhere.
showGFloat, showGFloatAlt :: RealFloat a => Maybe Int -> a -> ShowS
showGFloat places x = if isPositional x then showFFloat places x else showEFloat places x
showGFloatAlt places x = if isPositional x then showFFloatAlt places x else showEFloat places x

isPositional :: RealFloat a => a -> Bool
isPositional x = x == 0 || abs x >= 0.1 && abs x < 1e7

-- | Shows the decimal point even with no digits after it.
showFFloatAlt :: RealFloat a => Maybe Int -> a -> ShowS
showFFloatAlt places x
  | maybe False (<= 0) places && not (isNaN x || isInfinite x) = showFFloat places x . showChar '.'
  | otherwise = showFFloat places x

showSigned :: Real a => (a -> ShowS) -> Int -> a -> ShowS
showSigned showMagnitude precedence x
  | x < 0 = showParen (precedence > 6) (showChar '-' . showMagnitude (negate x))
  | otherwise = showMagnitude x

readSigned :: Real a => ReadS a -> ReadS a
readSigned readMagnitude = readParen False (\text -> unsigned text ++ negative text)
  where
    unsigned text = [(x, rest) | (token, rest) <- lex text, (x, "") <- readMagnitude token]
    negative text = [(negate x, rest) | ("-", after) <- lex text, (x, rest) <- unsigned after]

readFloat :: RealFrac a => ReadS a
readFloat text = [(x, rest) | (token@(first : _), rest) <- lex text, isDigit first, x <- readFractional token]

lexDigits :: ReadS String
lexDigits text = [parse | parse@(_ : _, _) <- [span isDigit text]]

fromRat :: RealFloat a => Rational -> a
fromRat r = fromRational r

formatted :: RealFloat a => ([Int] -> Int -> String) -> a -> ShowS
formatted layout x
  | isNaN x || isInfinite x = showFloat x
  | x < 0 || isNegativeZero x = showChar '-' . formatted layout (negate x)
  | otherwise = showString (uncurry layout (floatToDigits 10 x))

-- | That many digits as an integer, with a half rounded to even.
leading :: Int -> [Int] -> Integer
leading n ds = round (fromInteger (foldl (\total d -> total * 10 + toInteger d) 0 ds) * (10 :: Rational) ^^ (n - length ds))

-- | Puts a point before the last digits.
withPoint :: Int -> String -> String
withPoint 0 text = text
withPoint places text = whole ++ '.' : fraction
  where
    padded = replicate (places + 1 - length text) '0' ++ text
    (whole, fraction) = splitAt (length padded - places) padded
