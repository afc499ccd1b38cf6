-- | Bitwise operations.
module Data.Bits
  ( Bits (..), FiniteBits (..), bitDefault, testBitDefault, popCountDefault, toIntegralSized,
    module Lab.Optional.Bits
  )
where

import Lab.Bits
import Lab.Optional.Bits

bitDefault :: (Bits a, Num a) => Int -> a
bitDefault index = shiftL 1 index

testBitDefault :: (Bits a, Num a) => a -> Int -> Bool
testBitDefault x index = bit index .&. x /= 0

popCountDefault :: (Bits a, Num a) => a -> Int
popCountDefault x = length (takeWhile (/= 0) (iterate (\rest -> rest .&. (rest - 1)) x))

toIntegralSized :: (Integral a, Integral b, Bits a, Bits b) => a -> Maybe b
toIntegralSized x
  | x >= 0 || isSigned converted, toInteger converted == toInteger x = Just converted
  | otherwise = Nothing
  where
    converted = fromIntegral x
