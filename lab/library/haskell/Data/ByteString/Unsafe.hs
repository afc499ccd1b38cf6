-- | Operations on a ByteString that do not check their arguments.
module Data.ByteString.Unsafe (unsafeIndex, unsafeHead, unsafeTail, unsafeTake, unsafeDrop) where

import Data.Word
import Lab.Binary.Encoding
import Lab.Slice

unsafeIndex :: ByteString -> Int -> Word8
unsafeIndex (ByteString (Slice bytes start _)) index = decodeAt bytes (start + index)

unsafeHead :: ByteString -> Word8
unsafeHead string = unsafeIndex string 0

unsafeTail :: ByteString -> ByteString
unsafeTail string = unsafeDrop 1 string

unsafeTake, unsafeDrop :: Int -> ByteString -> ByteString
unsafeTake n (ByteString slice) = ByteString (takeBytes n slice)
unsafeDrop n (ByteString slice) = ByteString (dropBytes n slice)
