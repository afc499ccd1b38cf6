-- Checksums, base 64 and random numbers on fixed-width words, under the Strict extension.
{-# LANGUAGE Strict, NumericUnderscores, BinaryLiterals #-}
module Main where

import Control.Monad.State.Strict
import Data.Array
import Data.Bits
import Data.Char (intToDigit, ord)
import Data.Int
import Data.List (foldl')
import Data.Word

bytes :: String -> [Word8]
bytes = map (fromIntegral . ord)

hex :: (FiniteBits w, Integral w) => w -> String
hex w = [intToDigit (fromIntegral (w `shiftR` s .&. 0b1111)) | s <- [finiteBitSize w - 4, finiteBitSize w - 8 .. 0]]

crcTable :: Array Word8 Word32
crcTable = listArray (0, 255) [iterate halve n !! 8 | n <- [0 .. 255]]
  where halve c = if testBit c 0 then 0xEDB8_8320 `xor` (c `shiftR` 1) else c `shiftR` 1

crc32 :: [Word8] -> Word32
crc32 = complement . foldl' (\c b -> crcTable ! (fromIntegral c `xor` b) `xor` shiftR c 8) maxBound

fnv :: (Bits w, Num w) => w -> w -> [Word8] -> w
fnv prime = foldl' (\h b -> (h `xor` fromIntegral b) * prime)

base64 :: [Word8] -> String
base64 [] = ""
base64 input = take (length chunk + 1) digits ++ replicate (3 - length chunk) '=' ++ base64 rest
  where
    (chunk, rest) = splitAt 3 input
    packed = sum (zipWith shiftL (map fromIntegral chunk) [16, 8, 0]) :: Int
    digits = [(['A' .. 'Z'] ++ ['a' .. 'z'] ++ ['0' .. '9'] ++ "+/") !! (shiftR packed s .&. 63) | s <- [18, 12 .. 0]]

class Random a where random :: State Word64 a

instance Random Word64 where
  random = modify (mix shiftL 17 . mix shiftR 7 . mix shiftL 13) >> get
    where mix by n x = x `xor` by x n

instance Random Bool where random = odd . popCount <$> (random :: State Word64 Word64)
instance Random Int8 where random = (fromIntegral :: Word64 -> Int8) <$> random
instance Random Double where random = (\w -> fromIntegral (shiftR w 11 :: Word64) / 2 ^ 53) <$> random
instance (Random a, Random b) => Random (a, b) where random = liftM2 (,) random random

main :: IO ()
main = do
  let input = bytes "123456789"
  mapM_ putStrLn [hex (crc32 input), hex (fnv 16_777_619 (2_166_136_261 :: Word32) input), hex (rotateL 0x81 1 :: Word8)]
  print (fnv 0x100_0000_01b3 (-3_750_763_034_362_895_579 :: Int64) input)
  print (map (base64 . bytes) ["class", "method", "dict"])
  print (evalState (replicateM 3 random) 2024 :: [(Bool, Int8)])
  let points = evalState (replicateM 2_000 random) 7
  print (length [() | (x, y) <- points, x * x + y * y < (1 :: Double)], head points)
