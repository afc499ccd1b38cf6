-- | Text, which is valid UTF-8.
module Lab.Text.Encoding where

import Data.Bits
import Data.String
import Lab.Bytes
import Lab.Gen
import Lab.Prim
import Lab.Slice

newtype Text = Text Slice
  deriving newtype (Eq, Ord, Semigroup, Monoid)

instance Show Text where
  showsPrec _ (Text (Slice bytes start count)) = shows (go start)
    where
      go offset = if offset < start + count then decodeAt bytes offset : go (offset + widthAt bytes offset) else []

instance Read Text where
  readsPrec precedence text = [(fromString string, rest) | (string, rest) <- readsPrec precedence text]

instance IsString Text where
  fromString text = Text (collectSlice encodedWidth encodeAt (length text) (genFromList text))

-- | The byte count of the element that starts at an offset, and of the one that ends there.
widthAt, widthBefore :: Bytes -> Int -> Int
widthAt bytes offset = case readWord8 bytes offset of
  lead
    | lead < 0x80 -> 1
    | lead < 0xE0 -> 2
    | otherwise -> if lead < 0xF0 then 3 else 4
widthBefore bytes end = go 1
  where
    go width = if isContinuation (readWord8 bytes (end - width)) then go (width + 1) else width

isContinuation :: Int -> Bool
isContinuation byte = byte .&. 0xC0 == 0x80

{-# INLINE decodeAt #-}
decodeAt :: Bytes -> Int -> Char
decodeAt bytes offset = case readWord8 bytes offset of
  lead -> primIntToChar (if lead < 0x80 then lead else decodeMultibyte bytes offset)

{-# NOINLINE decodeMultibyte #-}
decodeMultibyte :: Bytes -> Int -> Int
decodeMultibyte bytes offset = go 1 (readWord8 bytes offset .&. unsafeShiftR 0x7F width)
  where
    !width = widthAt bytes offset
    go index !code = if index == width then code else go (index + 1) (64 * code + readWord8 bytes (offset + index) .&. 0x3F)

encodedWidth :: Char -> Int
encodedWidth c
  | c < '\x80' = 1
  | c < '\x800' = 2
  | otherwise = if c < '\x10000' then 3 else 4

{-# INLINE encodeAt #-}
encodeAt :: Bytes -> Int -> Char -> ()
encodeAt bytes offset c = if c < '\x80' then writeWord8 bytes offset (primCharToInt c) else encodeMultibyte bytes offset c

-- | A surrogate, which UTF-8 cannot hold, becomes U+FFFD.
{-# NOINLINE encodeMultibyte #-}
encodeMultibyte :: Bytes -> Int -> Char -> ()
encodeMultibyte bytes offset c = go (width - 1) (if isSurrogate (primCharToInt c) then 0xFFFD else primCharToInt c)
  where
    !width = encodedWidth c
    go 0 code = writeWord8 bytes offset (unsafeShiftR 0xFF00 width .|. code)
    go index code = case writeWord8 bytes (offset + index) (0x80 .|. code .&. 0x3F) of () -> go (index - 1) (unsafeShiftR code 6)

isSurrogate :: Int -> Bool
isSurrogate code = code >= 0xD800 && code <= 0xDFFF

countElements :: Slice -> Int
countElements (Slice bytes start count) = go start 0
  where
    go offset !total
      | offset == start + count = total
      | otherwise = go (offset + 1) (if isContinuation (readWord8 bytes offset) then total else total + 1)

-- | The byte count of the first or last @n@ elements, or of all if there are fewer.
measurePrefix, measureSuffix :: Int -> Slice -> Int
measurePrefix n (Slice bytes start count) = go n 0
  where
    go left !size = if left <= 0 || size == count then size else go (left - 1) (size + widthAt bytes (start + size))
measureSuffix n (Slice bytes start count) = go n 0
  where
    go left !size = if left <= 0 || size == count then size else go (left - 1) (size + widthBefore bytes (start + count - size))

-- | The byte count of the longest prefix that is valid UTF-8.
measureValid :: Slice -> Int
measureValid (Slice bytes start count) = go start
  where
    end = start + count
    go offset
      | offset == end = count
      | readWord8 bytes offset < 0x80 = go (offset + 1)
      | isValidSequence offset (widthAt bytes offset) = go (offset + widthAt bytes offset)
      | otherwise = offset - start
    isValidSequence offset width =
      offset + width <= end && readWord8 bytes offset >= 0xC2 && readWord8 bytes offset <= 0xF4
        && and [isContinuation (readWord8 bytes (offset + index)) | index <- [1 .. width - 1]]
        && case decodeMultibyte bytes offset of
          code -> code <= 0x10FFFF && not (isSurrogate code) && encodedWidth (primIntToChar code) == width

-- | Cuts chunks of input at character boundaries. The function gives what replaces an invalid byte.
decodeChunks :: (Int -> [Slice]) -> [Slice] -> [Slice]
decodeChunks _ [] = []
decodeChunks replace (chunk@(Slice bytes start count) : rest)
  | count == 0 = decodeChunks replace rest
  | valid > 0 = takeBytes valid chunk : decodeChunks replace (dropBytes valid chunk : rest)
  | count < 4, next : later <- rest = decodeChunks replace (chunk <> next : later)
  | otherwise = replace (readWord8 bytes start) ++ decodeChunks replace (dropBytes 1 chunk : rest)
  where
    valid = measureValid chunk

-- | Checks the chunks that a handle gave.
validateChunks :: [Slice] -> [Slice]
validateChunks chunks = decodeChunks (\_ -> error "hGetContents: invalid argument (invalid byte sequence)") chunks
