-- | Strict packed strings of bytes. Import it qualified.
module Data.ByteString (module Lab.Binary.Common, module Lab.Binary.IO, StrictByteString, hPut, hGet, hGetSome, toStrict, fromStrict) where

import Lab.Binary.Basic (fromSlices)
import Lab.Binary.Common hiding (emptyError, packElementsGen, unpackGen, splitBytes)
import Lab.Binary.IO hiding (hPutStrLn, putStrLn)
import Lab.Handle (Handle)
import Lab.LazyBinary.Basic (fromStrict, toStrict)
import Lab.SliceIO
import Prelude (Bool (..), IO, Int, pure, (.), (<$>))

type StrictByteString = ByteString

hPut :: Handle -> ByteString -> IO ()
hPut handle string = hPutStr handle string

hGet, hGetSome :: Handle -> Int -> IO ByteString
hGet handle limit = fromSlices . pure <$> getSlice True handle limit
hGetSome handle limit = fromSlices . pure <$> getSlice False handle limit
