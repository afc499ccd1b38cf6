-- | Lazy packed strings of bytes. Import it qualified.
module Data.ByteString.Lazy (module Lab.LazyBinary.Common, module Lab.LazyBinary.IO, LazyByteString, hPut, hGet) where

import Lab.LazyBinary.Basic (fromSlices)
import Lab.LazyBinary.Common hiding (emptyError, packElementsGen, unpackGen, prepend, prependChunk)
import Lab.LazyBinary.IO hiding (hPutStrLn, putStrLn)
import Lab.Handle (Handle)
import Lab.SliceIO
import Prelude (Bool (..), IO, Int, pure, (.), (<$>))

type LazyByteString = ByteString

hPut :: Handle -> ByteString -> IO ()
hPut handle string = hPutStr handle string

hGet :: Handle -> Int -> IO ByteString
hGet handle limit = fromSlices . pure <$> getSlice True handle limit
