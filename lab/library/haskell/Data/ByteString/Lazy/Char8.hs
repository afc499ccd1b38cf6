-- | Lazy packed strings of 8-bit characters. Import it qualified.
module Data.ByteString.Lazy.Char8
  ( module Lab.LazyChar8.Common, module Lab.LazyBinary.IO, hPut, hGet,
    lines, words, unlines, unwords, readInt, readInteger, strip, dropSpace
  )
where

import Data.ByteString.Lazy (hGet, hPut)
import Lab.LazyBinary.IO
import Lab.LazyChar8.Common hiding (emptyError, packElementsGen, unpackGen, prepend, prependChunk)
import Lab.LazyChar8.Lines
import Prelude ()

dropSpace :: ByteString -> ByteString
dropSpace string = stripStart string
