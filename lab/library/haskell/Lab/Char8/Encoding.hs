-- | ByteString, as a string of characters that are cut to 8 bits.
module Lab.Char8.Encoding (module Lab.Binary.Encoding, decodeAt, encodeAt) where

import Lab.Binary.Encoding hiding (decodeAt, encodeAt)
import Lab.Bytes
import Lab.Prim

decodeAt :: Bytes -> Int -> Char
decodeAt bytes offset = primIntToChar (readWord8 bytes offset)

encodeAt :: Bytes -> Int -> Char -> ()
encodeAt bytes offset c = writeWord8 bytes offset (primCharToInt c)
