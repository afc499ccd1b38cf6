{-# LANGUAGE NoImplicitPrelude #-}

-- | The numeric instances of Float.
module Lab.Float () where

import Lab.Base
import Lab.Digits
import Lab.Double ()
import Lab.Enum
import Lab.Eq
import Lab.Floating
import Lab.Gen
import Lab.Num
import Lab.Prim
import Lab.Real
import Lab.Show

instance Show Float where
  showsPrec precedence x = showSignedFloat precedence x

instance Num Float where
  x + y = primFloatAdd x y
  x - y = primFloatSub x y
  x * y = primFloatMul x y
  negate x = primFloatNegate x
  abs x = primFloatAbs x
  signum x = if x > 0 then 1 else if x < 0 then -1 else x
  fromInteger n = primIntegerToFloat n

instance Real Float where
  toRational x = binaryRational (decodeFloat x)

instance Fractional Float where
  x / y = primFloatDiv x y
  fromRational (n :% d) = primRationalToFloat n d

instance RealFrac Float where
  {-# INLINE properFraction #-}
  {-# INLINE truncate #-}
  {-# INLINE round #-}
  {-# INLINE ceiling #-}
  {-# INLINE floor #-}
  -- Adding 0 turns a negative zero into a positive one.
  properFraction x = let whole = truncate x in (fromInteger whole, x - fromInteger whole + 0)
  truncate x = truncate (primFloatToDouble x)
  round x = round (primFloatToDouble x)
  ceiling x = ceiling (primFloatToDouble x)
  floor x = floor (primFloatToDouble x)

instance Floating Float where
  pi = 3.141592653589793
  exp x = primFloatExp x
  log x = primFloatLog x
  sqrt x = primFloatSqrt x
  x ** y = primFloatPow x y
  sin x = primFloatSin x
  cos x = primFloatCos x
  tan x = primFloatTan x
  asin x = primFloatAsin x
  acos x = primFloatAcos x
  atan x = primFloatAtan x
  sinh x = primFloatSinh x
  cosh x = primFloatCosh x
  tanh x = primFloatTanh x
  asinh x = primFloatAsinh x
  acosh x = primFloatAcosh x
  atanh x = primFloatAtanh x

instance RealFloat Float where
  floatRadix _ = 2
  floatDigits _ = 24
  floatRange _ = (-125, 128)
  decodeFloat x = decodeBits 23 8 (primFloatToBits x)
  encodeFloat m e = encodeWith primRationalToFloat m e
  isNaN x = x /= x
  isInfinite x = abs x > 3.4028235e38
  isDenormalized x = x /= 0 && abs x < 1.17549435e-38
  isNegativeZero x = x == 0 && primFloatToBits x /= 0
  isIEEE _ = True

instance Enum Float where
  succ x = x + 1
  pred x = x - 1
  toEnum n = fromIntegral n
  fromEnum x = truncate x
  enumFrom x = genToList (enumFromGen x)
  enumFromThen x y = genToList (enumFromThenGen x y)
  enumFromTo x z = genToList (enumFromToGen x z)
  enumFromThenTo x y z = genToList (enumFromThenToGen x y z)
  {-# INLINE enumFromGen #-}
  {-# INLINE enumFromThenGen #-}
  {-# INLINE enumFromToGen #-}
  {-# INLINE enumFromThenToGen #-}
  enumFromGen x = fractionalFrom x
  enumFromThenGen x y = fractionalFromThen x y
  enumFromToGen x z = fractionalFromTo x z
  enumFromThenToGen x y z = fractionalFromThenTo x y z
