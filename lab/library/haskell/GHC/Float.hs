-- | Conversions between floating-point types, and their bit patterns.
module GHC.Float
  ( Double, Float, Floating (..), RealFloat (..), float2Double, double2Float, int2Double, int2Float,
    double2Int, float2Int, castDoubleToWord64, castWord64ToDouble, castFloatToWord32, castWord32ToFloat,
    floatToDigits
  )
where

import Data.Word
import Lab.Digits
import Lab.Prim

float2Double :: Float -> Double
float2Double x = primFloatToDouble x

double2Float :: Double -> Float
double2Float x = primDoubleToFloat x

int2Double :: Int -> Double
int2Double n = fromIntegral n

int2Float :: Int -> Float
int2Float n = fromIntegral n

double2Int :: Double -> Int
double2Int x = truncate x

float2Int :: Float -> Int
float2Int x = truncate x

castDoubleToWord64 :: Double -> Word64
castDoubleToWord64 x = fromIntegral (primDoubleToBits x)

castWord64ToDouble :: Word64 -> Double
castWord64ToDouble bits = primDoubleFromBits (fromIntegral bits)

castFloatToWord32 :: Float -> Word32
castFloatToWord32 x = fromIntegral (primFloatToBits x)

castWord32ToFloat :: Word32 -> Float
castWord32ToFloat bits = primFloatFromBits (fromIntegral bits)
