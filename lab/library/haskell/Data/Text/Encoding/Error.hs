-- | What a decoder does with an invalid byte.
module Data.Text.Encoding.Error (UnicodeException (..), OnDecodeError, strictDecode, lenientDecode, ignore, replace) where

import Data.Word
import Numeric (showHex)

data UnicodeException = DecodeError String (Maybe Word8)
  deriving (Eq)

instance Show UnicodeException where
  show (DecodeError reason byte) = "Cannot decode " ++ maybe "input" (\b -> "byte '\\x" ++ showHex b "'") byte ++ ": " ++ reason

type OnDecodeError = String -> Maybe Word8 -> Maybe Char

strictDecode, lenientDecode, ignore :: OnDecodeError
strictDecode reason byte = error (show (DecodeError reason byte))
lenientDecode reason byte = replace '\xFFFD' reason byte
ignore _ _ = Nothing

replace :: Char -> OnDecodeError
replace c _ _ = Just c
