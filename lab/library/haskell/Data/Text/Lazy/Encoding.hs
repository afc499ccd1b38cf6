-- | Conversion between lazy text and bytes.
module Data.Text.Lazy.Encoding (encodeUtf8, decodeUtf8, decodeUtf8', decodeUtf8With, decodeUtf8Lenient, decodeLatin1) where

import Data.Text.Encoding.Error
import Lab.LazyBinary.Basic (ByteString)
import qualified Lab.LazyBinary.Basic as Bytes
import qualified Lab.LazyChar8.Common as Char8
import Lab.LazyText.Basic (Text)
import qualified Lab.LazyText.Basic as Text
import qualified Lab.LazyText.Common as Text
import Lab.Text.Encoding (decodeChunks)

encodeUtf8 :: Text -> ByteString
encodeUtf8 text = Bytes.fromSlices (Text.listSlices text)

decodeUtf8, decodeUtf8Lenient, decodeLatin1 :: ByteString -> Text
decodeUtf8 bytes = decodeUtf8With strictDecode bytes
decodeUtf8Lenient bytes = decodeUtf8With lenientDecode bytes
decodeLatin1 bytes = Text.pack (Char8.unpack bytes)

decodeUtf8With :: OnDecodeError -> ByteString -> Text
decodeUtf8With onError bytes = Text.fromSlices (decodeChunks substitute (Bytes.listSlices bytes))
  where
    substitute byte = maybe [] (Text.listSlices . Text.singleton) (onError invalidUtf8 (Just (fromIntegral byte)))

decodeUtf8' :: ByteString -> Either UnicodeException Text
decodeUtf8' bytes
  | encoded == bytes = Right text
  | otherwise = Left (DecodeError invalidUtf8 (Just (firstDifference (Bytes.uncons bytes) (Bytes.uncons encoded))))
  where
    text = decodeUtf8With ignore bytes
    encoded = encodeUtf8 text
    firstDifference (Just (x, xs)) (Just (y, ys)) | x == y = firstDifference (Bytes.uncons xs) (Bytes.uncons ys)
    firstDifference original _ = maybe 0 fst original

invalidUtf8 :: String
invalidUtf8 = "Data.Text.Encoding: Invalid UTF-8 stream"
