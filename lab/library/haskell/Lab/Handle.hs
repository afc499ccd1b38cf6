{-# LANGUAGE NoImplicitPrelude #-}

-- | Handles, and the Prelude's input and files. The runtime holds each handle's buffers and state, and
-- raises its errors.
module Lab.Handle
  ( Handle (..), stdin, stdout, stderr, getResult, getHandleName, openWithMode,
    hClose, hPutChar, hPutStr, hPutStrLn, hGetChar, hGetLine, hGetContents,
    hPutBytes, hGetSomeBytes, hGetLineBytes, semiClose, readContentsBytes,
    getChar, getLine, getContents, interact, readIO, readLn, readFile, writeFile, appendFile
  )
where

import Lab.Base
import Lab.Bytes
import Lab.Eq
import Lab.IO
import Lab.Monad
import Lab.Num
import Lab.Prim
import Lab.Read
import Lab.Show

-- | An index in the runtime's table.
newtype Handle = Handle Int

instance Eq Handle where
  Handle a == Handle b = a == b

instance Show Handle where
  show handle@(Handle index) = if index <= 2 then name else "{handle: " ++ name ++ "}"
    where
      name = unsafePerformIO (getHandleName handle)

stdin, stdout, stderr :: Handle
stdin = Handle 0
stdout = Handle 1
stderr = Handle 2

-- | Copies one of the strings that the last primitive left in the runtime.
{-# NOINLINE getResult #-}
getResult :: Int -> IO String
getResult !index = effect (\_ -> go (primResultLength index) [])
  where
    go :: Int -> String -> String
    go 0 !rest = rest
    go end !rest = case primResultChar index (end - 1) of !c -> go (end - 1) (c : rest)

getHandleName :: Handle -> IO String
getHandleName (Handle index) = effect (\_ -> primHandleName index) >> getResult 0

-- | The mode is as 'primOpenFile' takes it. The path is evaluated first, since that may open other files.
{-# NOINLINE openWithMode #-}
openWithMode :: Int -> FilePath -> IO Handle
openWithMode !mode path = effect (\_ -> case force path of () -> case push path of () -> Handle (primOpenFile mode))
  where
    force, push :: String -> ()
    force [] = ()
    force (!_ : cs) = force cs
    push [] = ()
    push (c : cs) = case primPushPathChar c of () -> push cs

hClose :: Handle -> IO ()
hClose (Handle index) = effect (\_ -> primHandleClose index)

hPutChar :: Handle -> Char -> IO ()
hPutChar (Handle index) c = effect (\_ -> primHandlePutChar index c)

{-# NOINLINE hPutStr #-}
hPutStr :: Handle -> String -> IO ()
hPutStr (Handle !index) text = effect (\_ -> go text)
  where
    go [] = ()
    go (c : cs) = case primHandlePutChar index c of () -> go cs

hPutStrLn :: Handle -> String -> IO ()
hPutStrLn handle text = hPutStr handle text >> hPutChar handle '\n'

{-# NOINLINE hGetChar #-}
hGetChar :: Handle -> IO Char
hGetChar (Handle index) = effect (\_ -> primHandleGetChar index)

hGetLine :: Handle -> IO String
hGetLine (Handle index) = effect (\_ -> primHandleGetLine index) >> getResult 0

-- | Under lazy evaluation each character is read when it is needed; under strict, all are read at once.
{-# NOINLINE hGetContents #-}
hGetContents :: Handle -> IO String
hGetContents handle@(Handle index) = semiClose handle >> IO (\_ -> Done (readContents index))

{-# NOINLINE readContents #-}
readContents :: Int -> String
readContents !index = case primHandleContentsChar index of
  !code -> if code < 0 then [] else primIntToChar code : readContents index

-- | Writes the bytes at an offset and of a count.
hPutBytes :: Handle -> Bytes -> Int -> Int -> IO ()
hPutBytes (Handle index) (Bytes bytes) offset count = effect (\_ -> primHandlePutBytes index bytes offset count)

-- | Reads at most a count of bytes to an offset, and gives their number, which is 0 at end of file.
{-# NOINLINE hGetSomeBytes #-}
hGetSomeBytes :: Handle -> Bytes -> Int -> Int -> IO Int
hGetSomeBytes (Handle index) (Bytes bytes) offset count = effect (\_ -> primHandleGetBytes index bytes offset count)

{-# NOINLINE hGetLineBytes #-}
hGetLineBytes :: Handle -> IO Bytes
hGetLineBytes (Handle index) = effect (\_ -> Bytes (primHandleGetLineBytes index))

-- | Leaves the rest of the input to 'readContentsBytes'.
semiClose :: Handle -> IO ()
semiClose (Handle index) = effect (\_ -> primHandleSemiClose index)

-- | The next chunk of a semi-closed handle. At end of file it is empty, and the handle is closed.
{-# NOINLINE readContentsBytes #-}
readContentsBytes :: Handle -> IO Bytes
readContentsBytes (Handle index) = effect (\_ -> Bytes (primHandleContentsBytes index))

getChar :: IO Char
getChar = hGetChar stdin

getLine, getContents :: IO String
getLine = hGetLine stdin
getContents = hGetContents stdin

interact :: (String -> String) -> IO ()
interact respond = getContents >>= \input -> putStr (respond input)

readIO :: Read a => String -> IO a
readIO text = maybe (fail "Prelude.readIO: no parse") return (readMaybe text)

readLn :: Read a => IO a
readLn = getLine >>= readIO

readFile :: FilePath -> IO String
readFile path = openWithMode 0 path >>= hGetContents

writeFile, appendFile :: FilePath -> String -> IO ()
writeFile path text = writeWithMode 1 path text
appendFile path text = writeWithMode 2 path text

-- | It installs no handler, so that a program that writes a file does not pay for one. The runtime
-- closes the handle if an exception leaves this function.
writeWithMode :: Int -> FilePath -> String -> IO ()
writeWithMode mode path text = do
  handle@(Handle index) <- openWithMode mode path
  effect (\_ -> primHandleCloseOnUnwind index)
  hPutStr handle text
  hClose handle
