{-# LANGUAGE NoImplicitPrelude #-}

-- | The numeric instances of Double.
module Lab.Double () where

import Lab.Base
import Lab.Digits
import Lab.Enum
import Lab.Eq
import Lab.Floating
import Lab.Gen
import Lab.Num
import Lab.Prim
import Lab.Real
import Lab.Show

instance Show Double where
  showsPrec precedence x = showSignedFloat precedence x

instance Num Double where
  x + y = primDoubleAdd x y
  x - y = primDoubleSub x y
  x * y = primDoubleMul x y
  negate x = primDoubleNegate x
  abs x = primDoubleAbs x
  signum x = if x > 0 then 1 else if x < 0 then -1 else x
  fromInteger n = primIntegerToDouble n

instance Real Double where
  toRational x = binaryRational (decodeFloat x)

instance Fractional Double where
  x / y = primDoubleDiv x y
  fromRational (n :% d) = primRationalToDouble n d

instance RealFrac Double where
  {-# INLINE properFraction #-}
  {-# INLINE truncate #-}
  {-# INLINE round #-}
  {-# INLINE ceiling #-}
  {-# INLINE floor #-}
  -- Adding 0 turns a negative zero into a positive one.
  properFraction x = let whole = primDoubleToInteger x in (fromInteger whole, x - fromInteger whole + 0)
  truncate x = fromInteger (primDoubleToInteger x)
  round x = truncate (primDoubleRoundEven x)
  ceiling x = truncate (primDoubleCeiling x)
  floor x = truncate (primDoubleFloor x)

instance Floating Double where
  pi = 3.141592653589793
  exp x = primDoubleExp x
  log x = primDoubleLog x
  sqrt x = primDoubleSqrt x
  x ** y = primDoublePow x y
  sin x = primDoubleSin x
  cos x = primDoubleCos x
  tan x = primDoubleTan x
  asin x = primDoubleAsin x
  acos x = primDoubleAcos x
  atan x = primDoubleAtan x
  sinh x = primDoubleSinh x
  cosh x = primDoubleCosh x
  tanh x = primDoubleTanh x
  asinh x = primDoubleAsinh x
  acosh x = primDoubleAcosh x
  atanh x = primDoubleAtanh x

instance RealFloat Double where
  floatRadix _ = 2
  floatDigits _ = 53
  floatRange _ = (-1021, 1024)
  decodeFloat x = decodeBits 52 11 (primDoubleToBits x)
  encodeFloat m e = encodeWith primRationalToDouble m e
  isNaN x = x /= x
  isInfinite x = abs x > 1.7976931348623157e308
  isDenormalized x = x /= 0 && abs x < 2.2250738585072014e-308
  isNegativeZero x = x == 0 && primDoubleToBits x /= 0
  isIEEE _ = True

instance Enum Double where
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
