-- Division, shifts and ranges at the edges of each sized integer type.
module Main where

import Control.Monad
import Data.Bits
import Data.Int
import Data.Word

rs :: [Int]
rs = take 400 (iterate (\x -> x * 6364136223846793005 + 1442695040888963407) 1)

ops :: (Integral a, FiniteBits a, Bounded a, Show a) => a -> IO ()
ops z = forM_ (zip xs (tail xs)) $ \(a, b) -> print (if b == 0 || b == -1 then Nothing else Just (quotRem a b, divMod a b, mod a b, div a b), (a*b, a-b, abs a, signum a, compare a b), [(shift a k, rotate a k, testBit a (abs k)) | k <- [-70,-9,-1,0,3,8,33,64]], (popCount a, countLeadingZeros a, countTrailingZeros a), take 3 [a, b ..], take 3 [a .. b], take 3 [a, b .. 5])
  where xs = [z, minBound, 3, maxBound, -3, 7, minBound, maxBound] ++ map fromIntegral (take 20 rs)

main :: IO ()
main = do
  ops (0 :: Int) >> ops (0 :: Int8) >> ops (0 :: Int32) >> ops (0 :: Int64) >> ops (0 :: Word8) >> ops (0 :: Word16) >> ops (0 :: Word64)
