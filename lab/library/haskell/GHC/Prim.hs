{-# LANGUAGE MagicHash #-}

-- | GHC's common primitive operations on numbers and characters.
--
-- Each unboxed type is a synonym of its boxed type, since the strategy decides how a value is held.
module GHC.Prim where

import Data.Bits
import Lab.Prim

infix 4 ==#, /=#, <#, <=#, >#, >=#, ==##, /=##, <##, <=##, >##, >=##
infixl 6 +#, -#, +##, -##
infixl 7 *#, *##, /##

type Int# = Int
type Word# = Word
type Double# = Double
type Float# = Float
type Char# = Char

(+#), (-#), (*#), quotInt#, remInt#, andI#, orI#, xorI#, uncheckedIShiftL#,
  uncheckedIShiftRA#, uncheckedIShiftRL#, (==#), (/=#), (<#), (<=#), (>#), (>=#) :: Int# -> Int# -> Int#
x +# y = x + y
x -# y = x - y
x *# y = x * y
quotInt# x y = quot x y
remInt# x y = rem x y
andI# x y = x .&. y
orI# x y = x .|. y
xorI# x y = xor x y
uncheckedIShiftL# x y = unsafeShiftL x y
uncheckedIShiftRA# x y = unsafeShiftR x y
uncheckedIShiftRL# x y = primWordShiftRight x y
x ==# y = fromEnum (x == y)
x /=# y = fromEnum (x /= y)
x <# y = fromEnum (x < y)
x <=# y = fromEnum (x <= y)
x ># y = fromEnum (x > y)
x >=# y = fromEnum (x >= y)

negateInt#, notI# :: Int# -> Int#
negateInt# x = negate x
notI# x = complement x

plusWord#, minusWord#, timesWord#, quotWord#, remWord#, and#, or#, xor# :: Word# -> Word# -> Word#
plusWord# x y = x + y
minusWord# x y = x - y
timesWord# x y = x * y
quotWord# x y = quot x y
remWord# x y = rem x y
and# x y = x .&. y
or# x y = x .|. y
xor# x y = xor x y

not#, popCnt#, clz#, ctz# :: Word# -> Word#
not# x = complement x
popCnt# x = fromIntegral (popCount x)
clz# x = fromIntegral (countLeadingZeros x)
ctz# x = fromIntegral (countTrailingZeros x)

uncheckedShiftL#, uncheckedShiftRL# :: Word# -> Int# -> Word#
uncheckedShiftL# x y = unsafeShiftL x y
uncheckedShiftRL# x y = unsafeShiftR x y

eqWord#, neWord#, ltWord#, leWord#, gtWord#, geWord# :: Word# -> Word# -> Int#
eqWord# x y = fromEnum (x == y)
neWord# x y = fromEnum (x /= y)
ltWord# x y = fromEnum (x < y)
leWord# x y = fromEnum (x <= y)
gtWord# x y = fromEnum (x > y)
geWord# x y = fromEnum (x >= y)

eqChar#, neChar#, ltChar#, leChar#, gtChar#, geChar# :: Char# -> Char# -> Int#
eqChar# x y = fromEnum (x == y)
neChar# x y = fromEnum (x /= y)
ltChar# x y = fromEnum (x < y)
leChar# x y = fromEnum (x <= y)
gtChar# x y = fromEnum (x > y)
geChar# x y = fromEnum (x >= y)

eqFloat#, neFloat#, ltFloat#, leFloat#, gtFloat#, geFloat# :: Float# -> Float# -> Int#
eqFloat# x y = fromEnum (x == y)
neFloat# x y = fromEnum (x /= y)
ltFloat# x y = fromEnum (x < y)
leFloat# x y = fromEnum (x <= y)
gtFloat# x y = fromEnum (x > y)
geFloat# x y = fromEnum (x >= y)

(==##), (/=##), (<##), (<=##), (>##), (>=##) :: Double# -> Double# -> Int#
x ==## y = fromEnum (x == y)
x /=## y = fromEnum (x /= y)
x <## y = fromEnum (x < y)
x <=## y = fromEnum (x <= y)
x >## y = fromEnum (x > y)
x >=## y = fromEnum (x >= y)

(+##), (-##), (*##), (/##), (**##) :: Double# -> Double# -> Double#
x +## y = x + y
x -## y = x - y
x *## y = x * y
x /## y = x / y
x **## y = x ** y

plusFloat#, minusFloat#, timesFloat#, divideFloat#, powerFloat# :: Float# -> Float# -> Float#
plusFloat# x y = x + y
minusFloat# x y = x - y
timesFloat# x y = x * y
divideFloat# x y = x / y
powerFloat# x y = x ** y

negateDouble#, fabsDouble#, sqrtDouble#, expDouble#, logDouble#, sinDouble#, cosDouble#,
  tanDouble#, asinDouble#, acosDouble#, atanDouble# :: Double# -> Double#
negateDouble# x = negate x
fabsDouble# x = abs x
sqrtDouble# x = sqrt x
expDouble# x = exp x
logDouble# x = log x
sinDouble# x = sin x
cosDouble# x = cos x
tanDouble# x = tan x
asinDouble# x = asin x
acosDouble# x = acos x
atanDouble# x = atan x

negateFloat#, fabsFloat#, sqrtFloat#, expFloat#, logFloat#, sinFloat#, cosFloat#,
  tanFloat#, asinFloat#, acosFloat#, atanFloat# :: Float# -> Float#
negateFloat# x = negate x
fabsFloat# x = abs x
sqrtFloat# x = sqrt x
expFloat# x = exp x
logFloat# x = log x
sinFloat# x = sin x
cosFloat# x = cos x
tanFloat# x = tan x
asinFloat# x = asin x
acosFloat# x = acos x
atanFloat# x = atan x

int2Word# :: Int# -> Word#
int2Word# x = fromIntegral x

word2Int# :: Word# -> Int#
word2Int# x = fromIntegral x

int2Double# :: Int# -> Double#
int2Double# x = fromIntegral x

double2Int# :: Double# -> Int#
double2Int# x = truncate x

int2Float# :: Int# -> Float#
int2Float# x = fromIntegral x

float2Int# :: Float# -> Int#
float2Int# x = truncate x

float2Double# :: Float# -> Double#
float2Double# x = primFloatToDouble x

double2Float# :: Double# -> Float#
double2Float# x = primDoubleToFloat x

ord# :: Char# -> Int#
ord# x = primCharToInt x

chr# :: Int# -> Char#
chr# x = primIntToChar x
