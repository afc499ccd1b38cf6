-- | Building a lazy ByteString from many small parts, each in constant time.
module Data.ByteString.Builder
  ( Builder, toLazyByteString, hPutBuilder, byteString, lazyByteString, word8, int8,
    word16LE, word32LE, word64LE, word16BE, word32BE, word64BE, int32LE, int64LE, int32BE, int64BE,
    char7, char8, charUtf8, string7, string8, stringUtf8,
    intDec, int64Dec, integerDec, wordDec, word8Dec, word32Dec, word64Dec, doubleDec, floatDec, wordHex, word8HexFixed
  )
where

import Data.Bits
import Data.Int
import Data.String
import Data.Word
import Lab.Binary.Encoding (ByteString (..))
import Lab.Bytes
import qualified Lab.Char8.Encoding as Char8
import Lab.Gen
import Lab.Handle (Handle)
import qualified Lab.LazyBinary.Type as Lazy
import Lab.Slice
import Lab.SliceIO
import qualified Lab.Text.Encoding as Utf8
import Numeric (showHex)

newtype Builder = Builder Writer
  deriving newtype (Semigroup, Monoid)

instance IsString Builder where
  fromString text = stringUtf8 text

instance Show Builder where
  show builder = show (toLazyByteString builder)

toLazyByteString :: Builder -> Lazy.ByteString
toLazyByteString (Builder writer) = Lazy.ByteString (listChunks writer)

hPutBuilder :: Handle -> Builder -> IO ()
hPutBuilder handle (Builder writer) = putSlices handle (listChunks writer)

byteString :: ByteString -> Builder
byteString (ByteString slice) = Builder (writeSlice slice)

lazyByteString :: Lazy.ByteString -> Builder
lazyByteString (Lazy.ByteString chunks) = Builder (foldMap writeSlice chunks)

-- | The low @width@ bytes of a number.
{-# INLINE littleEndian #-}
{-# INLINE bigEndian #-}
littleEndian, bigEndian :: Integral a => Int -> a -> Builder
littleEndian width n = writeShifted width (\index -> 8 * index) (fromIntegral n)
bigEndian width n = writeShifted width (\index -> 8 * (width - 1 - index)) (fromIntegral n)

{-# INLINE writeShifted #-}
writeShifted :: Int -> (Int -> Int) -> Int -> Builder
writeShifted width shiftOf n = Builder (writeBytes width (\bytes offset ->
  let go index
        | index == width = ()
        | otherwise = case writeWord8 bytes (offset + index) (unsafeShiftR n (shiftOf index)) of () -> go (index + 1)
   in go 0))

word8 :: Word8 -> Builder
word8 n = littleEndian 1 n

int8 :: Int8 -> Builder
int8 n = littleEndian 1 n

word16LE, word16BE :: Word16 -> Builder
word16LE n = littleEndian 2 n
word16BE n = bigEndian 2 n

word32LE, word32BE :: Word32 -> Builder
word32LE n = littleEndian 4 n
word32BE n = bigEndian 4 n

word64LE, word64BE :: Word64 -> Builder
word64LE n = littleEndian 8 n
word64BE n = bigEndian 8 n

int32LE, int32BE :: Int32 -> Builder
int32LE n = littleEndian 4 n
int32BE n = bigEndian 4 n

int64LE, int64BE :: Int64 -> Builder
int64LE n = littleEndian 8 n
int64BE n = bigEndian 8 n

char7, char8, charUtf8 :: Char -> Builder
char7 c = littleEndian 1 (fromEnum c .&. 0x7F)
char8 c = littleEndian 1 (fromEnum c)
charUtf8 c = Builder (writeElements Utf8.encodedWidth Utf8.encodeAt (genYield c))

string7, string8, stringUtf8 :: String -> Builder
string7 text = foldMap char7 text
string8 text = Builder (writeElements Char8.encodedWidth Char8.encodeAt (genFromList text))
stringUtf8 text = Builder (writeElements Utf8.encodedWidth Utf8.encodeAt (genFromList text))

intDec :: Int -> Builder
intDec n = string8 (show n)

int64Dec :: Int64 -> Builder
int64Dec n = string8 (show n)

integerDec :: Integer -> Builder
integerDec n = string8 (show n)

wordDec :: Word -> Builder
wordDec n = string8 (show n)

word8Dec :: Word8 -> Builder
word8Dec n = string8 (show n)

word32Dec :: Word32 -> Builder
word32Dec n = string8 (show n)

word64Dec :: Word64 -> Builder
word64Dec n = string8 (show n)

doubleDec :: Double -> Builder
doubleDec n = string8 (show n)

floatDec :: Float -> Builder
floatDec n = string8 (show n)

wordHex :: Word -> Builder
wordHex n = string8 (showHex n "")

word8HexFixed :: Word8 -> Builder
word8HexFixed n = string8 (['0' | n < 16] ++ showHex n "")
