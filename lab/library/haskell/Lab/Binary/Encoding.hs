-- | ByteString, as a string of bytes. "Lab.Text.Encoding" describes the functions.
module Lab.Binary.Encoding where

import Data.String
import Data.Word
import Lab.Bytes
import Lab.Gen
import Lab.Prim
import Lab.Slice

newtype ByteString = ByteString Slice
  deriving newtype (Eq, Ord, Semigroup, Monoid)

instance Show ByteString where
  showsPrec _ (ByteString (Slice bytes start count)) =
    shows [primIntToChar (readWord8 bytes offset) | offset <- [start .. start + count - 1]]

instance Read ByteString where
  readsPrec precedence text = [(fromString string, rest) | (string, rest) <- readsPrec precedence text]

instance IsString ByteString where
  fromString text = ByteString (collectSlice (\_ -> 1) writeWord8 (length text) (mapGen primCharToInt (genFromList text)))

decodeAt :: Bytes -> Int -> Word8
decodeAt bytes offset = fromIntegral (readWord8 bytes offset)

encodeAt :: Bytes -> Int -> Word8 -> ()
encodeAt bytes offset byte = writeWord8 bytes offset (fromIntegral byte)

encodedWidth :: a -> Int
encodedWidth _ = 1

widthAt, widthBefore :: Bytes -> Int -> Int
widthAt _ _ = 1
widthBefore _ _ = 1

countElements :: Slice -> Int
countElements slice = byteCount slice

measurePrefix, measureSuffix :: Int -> Slice -> Int
measurePrefix n slice = max 0 (min n (byteCount slice))
measureSuffix n slice = measurePrefix n slice

validateChunks :: [Slice] -> [Slice]
validateChunks chunks = chunks
