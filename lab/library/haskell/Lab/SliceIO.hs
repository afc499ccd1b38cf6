-- | Reading and writing slices.
module Lab.SliceIO where

import Lab.Bytes
import Lab.Handle
import Lab.IO
import Lab.Prim
import Lab.Slice
import System.IO (IOMode, openFile)

putSlices :: Handle -> [Slice] -> IO ()
putSlices handle slices = mapM_ (\(Slice bytes start count) -> hPutBytes handle bytes start count) slices

writeSlices :: IOMode -> FilePath -> [Slice] -> IO ()
writeSlices mode path slices = do
  handle@(Handle index) <- openFile path mode
  effect (\_ -> primHandleCloseOnUnwind index)
  putSlices handle slices
  hClose handle

-- | The rest of the input. Each chunk is read when it is needed.
getSlices :: Handle -> IO [Slice]
getSlices handle = semiClose handle >> IO (\_ -> Done (readSlices handle))

{-# NOINLINE readSlices #-}
readSlices :: Handle -> [Slice]
readSlices handle = case perform (readContentsBytes handle) of
  Done bytes -> if bytesLength bytes == 0 then [] else wholeSlice bytes : readSlices handle

-- | With @isComplete@, waits for @limit@ bytes or the end of the file; otherwise takes those available.
getSlice :: Bool -> Handle -> Int -> IO Slice
getSlice isComplete handle limit = effect (\_ -> newBytes (max 0 limit)) >>= \bytes ->
  let go used
        | used >= limit || used > 0 && not isComplete = return (Slice bytes 0 used)
        | otherwise = hGetSomeBytes handle bytes used (limit - used) >>= \count ->
            if count == 0 then return (Slice bytes 0 used) else go (used + count)
   in go 0
