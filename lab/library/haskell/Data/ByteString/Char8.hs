-- | Strict packed strings of 8-bit characters. Import it qualified.
module Data.ByteString.Char8
  ( module Lab.Char8.Common, module Lab.Binary.IO, hPut, hGet, hGetSome, toStrict, fromStrict,
    lines, words, unlines, unwords, readInt, readInteger, strip, dropSpace
  )
where

import Data.ByteString (fromStrict, hGet, hGetSome, hPut, toStrict)
import Lab.Binary.IO
import Lab.Char8.Common hiding (emptyError, packElementsGen, unpackGen, splitBytes)
import Lab.Char8.Lines
import Prelude ()

dropSpace :: ByteString -> ByteString
dropSpace string = stripStart string
