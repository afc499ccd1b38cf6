-- | Input and output of packed strings.
module Lab.Variant.IO
  ( hPutStr, hPutStrLn, putStr, putStrLn, hGetLine, getLine, hGetContents, getContents, interact,
    readFile, writeFile, appendFile
  )
where

import Lab.Eager.Encoding (validateChunks)
import Lab.Handle (Handle, hGetLineBytes, hPutChar, stdin, stdout)
import Lab.Slice
import Lab.SliceIO
import Lab.Variant.Basic (Packed, fromSlices, listSlices)
import Prelude hiding (appendFile, getContents, getLine, interact, putStr, putStrLn, readFile, writeFile)
import System.IO (IOMode (..), openFile)

hPutStr, hPutStrLn :: Handle -> Packed -> IO ()
hPutStr handle string = putSlices handle (listSlices string)
hPutStrLn handle string = hPutStr handle string >> hPutChar handle '\n'

putStr, putStrLn :: Packed -> IO ()
putStr string = hPutStr stdout string
putStrLn string = hPutStrLn stdout string

hGetLine, hGetContents :: Handle -> IO Packed
hGetLine handle = hGetLineBytes handle >>= \bytes -> return $! fromSlices (validateChunks [wholeSlice bytes])
hGetContents handle = getSlices handle >>= \chunks -> return $! fromSlices (validateChunks chunks)

getLine, getContents :: IO Packed
getLine = hGetLine stdin
getContents = hGetContents stdin

interact :: (Packed -> Packed) -> IO ()
interact respond = getContents >>= \input -> putStr (respond input)

readFile :: FilePath -> IO Packed
readFile path = openFile path ReadMode >>= hGetContents

writeFile, appendFile :: FilePath -> Packed -> IO ()
writeFile path string = writeSlices WriteMode path (listSlices string)
appendFile path string = writeSlices AppendMode path (listSlices string)
