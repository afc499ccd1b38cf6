-- | Files and handles. Text is UTF-8 in every locale, unless a handle is in binary mode.
module System.IO
  ( IO, fixIO, FilePath, Handle, stdin, stdout, stderr, IOMode (..), BufferMode (..), SeekMode (..), HandlePosn,
    withFile, openFile, hClose, readFile, readFile', writeFile, appendFile,
    withBinaryFile, openBinaryFile, hSetBinaryMode, openTempFile, openBinaryTempFile,
    TextEncoding, utf8, latin1, char8, localeEncoding, hSetEncoding,
    hFileSize, hSetFileSize, hIsEOF, isEOF, hSetBuffering, hGetBuffering, hFlush,
    hGetPosn, hSetPosn, hSeek, hTell, hIsOpen, hIsClosed, hIsReadable, hIsWritable, hIsSeekable,
    hIsTerminalDevice, hSetEcho, hGetEcho, hShow, hWaitForInput, hReady,
    hGetChar, hGetLine, hLookAhead, hGetContents, hGetContents', hPutChar, hPutStr, hPutStrLn, hPrint,
    putChar, putStr, putStrLn, print, getChar, getLine, getContents, getContents', interact, readIO, readLn
  )
where

import Control.Exception (bracket)
import Control.Monad (unless)
import Data.Ix
import Lab.Handle
import Lab.IO (Done (..), IO (..), effect, perform)
import Lab.IOError
import Lab.Prim

data IOMode = ReadMode | WriteMode | AppendMode | ReadWriteMode
  deriving (Eq, Ord, Enum, Ix, Read, Show)

data BufferMode = NoBuffering | LineBuffering | BlockBuffering (Maybe Int)
  deriving (Eq, Ord, Read, Show)

data SeekMode = AbsoluteSeek | RelativeSeek | SeekFromEnd
  deriving (Eq, Ord, Enum, Ix, Read, Show)

data HandlePosn = HandlePosn Handle Integer
  deriving (Eq)

instance Show HandlePosn where
  show (HandlePosn handle position) = show handle ++ " at position " ++ show position

-- | Its name, and whether a character is one byte.
data TextEncoding = TextEncoding String Bool

instance Show TextEncoding where
  show (TextEncoding name _) = name

-- | In the order of the bits of 'primHandleProperties'.
data Property = Open | Closed | Readable | Writable | Seekable | Terminal | Echoing
  deriving (Enum)

fixIO :: (a -> IO a) -> IO a
fixIO step = IO (\_ -> let result = perform (step (case result of Done x -> x)) in result)

-- | Not inlined, so that the optimiser sees an action and moves no evaluation across it.
{-# NOINLINE onHandle #-}
onHandle :: (Int -> a) -> Handle -> IO a
onHandle primitive (Handle !handle) = effect (\_ -> primitive handle)

openFile, openBinaryFile :: FilePath -> IOMode -> IO Handle
openFile path mode = openWithMode (fromEnum mode) path
openBinaryFile path mode = openFile path mode >>= \handle -> handle <$ hSetBinaryMode handle True

withFile, withBinaryFile :: FilePath -> IOMode -> (Handle -> IO r) -> IO r
withFile path mode = bracket (openFile path mode) hClose
withBinaryFile path mode = bracket (openBinaryFile path mode) hClose

-- | Puts the first unused number before the template's extension.
openTempFile, openBinaryTempFile :: FilePath -> String -> IO (FilePath, Handle)
openTempFile directory template = createNumbered (0 :: Int)
  where
    (stem, extension) = case break (== '.') (reverse template) of
      (suffix, _ : prefix) -> (reverse prefix, '.' : reverse suffix)
      _ -> (template, "")
    separator = if null directory || last directory == '/' then "" else "/"
    createNumbered number = do
      let path = directory ++ separator ++ stem ++ show number ++ extension
      handle <- openWithMode 4 path
      if handle == Handle (-1) then createNumbered (number + 1) else return (path, handle)
openBinaryTempFile directory template =
  openTempFile directory template >>= \opened -> opened <$ hSetBinaryMode (snd opened) True

hSetBinaryMode, hSetEcho :: Handle -> Bool -> IO ()
hSetBinaryMode handle isBinary = onHandle (`primHandleSetBinary` isBinary) handle
hSetEcho handle echoes = onHandle (`primHandleSetEcho` echoes) handle

utf8, latin1, char8, localeEncoding :: TextEncoding
utf8 = TextEncoding "UTF-8" False
latin1 = TextEncoding "ISO-8859-1" True
char8 = TextEncoding "char8" True
localeEncoding = utf8

hSetEncoding :: Handle -> TextEncoding -> IO ()
hSetEncoding handle (TextEncoding _ isBinary) = hSetBinaryMode handle isBinary

hFileSize, hTell :: Handle -> IO Integer
hFileSize handle = toInteger <$> onHandle primHandleGetSize handle
hTell handle = toInteger <$> seek handle RelativeSeek 0

hSetFileSize :: Handle -> Integer -> IO ()
hSetFileSize handle size = onHandle (`primHandleSetSize` fromInteger size) handle

seek :: Handle -> SeekMode -> Integer -> IO Int
seek handle mode offset = onHandle (\h -> primHandleSeek h (fromEnum mode) (fromInteger offset)) handle

hSeek :: Handle -> SeekMode -> Integer -> IO ()
hSeek handle mode offset = () <$ seek handle mode offset

hGetPosn :: Handle -> IO HandlePosn
hGetPosn handle = HandlePosn handle <$> hTell handle

hSetPosn :: HandlePosn -> IO ()
hSetPosn (HandlePosn handle position) = hSeek handle AbsoluteSeek position

hSetBuffering :: Handle -> BufferMode -> IO ()
hSetBuffering handle mode = case mode of
  NoBuffering -> set (-2)
  LineBuffering -> set (-1)
  BlockBuffering Nothing -> set 0
  BlockBuffering (Just size)
    | size > 0 -> set size
    | otherwise -> raiseOn handle "invalid argument" "hSetBuffering" ("illegal buffer size " ++ showsPrec 9 size "")
  where
    set code = onHandle (`primHandleSetBuffering` code) handle

hGetBuffering :: Handle -> IO BufferMode
hGetBuffering handle = decode <$> onHandle primHandleGetBuffering handle
  where
    decode (-2) = NoBuffering
    decode (-1) = LineBuffering
    decode size = BlockBuffering (if size > 0 then Just size else Nothing)

hFlush :: Handle -> IO ()
hFlush handle = onHandle primHandleFlush handle

raiseOn :: Handle -> String -> String -> String -> IO a
raiseOn handle errorType location description =
  getHandleName handle >>= ioError . IOError (Just handle) (IOErrorType errorType) location description . Just

hasProperty :: Property -> Handle -> IO Bool
hasProperty property handle = (\bits -> odd (bits `div` 2 ^ fromEnum property)) <$> onHandle primHandleProperties handle

-- | As 'hasProperty', but an error unless the handle is open.
queryOpen :: String -> Property -> Handle -> IO Bool
queryOpen location property handle = do
  isOpen <- hIsOpen handle
  isClosed <- hIsClosed handle
  unless isOpen $
    raiseOn handle "illegal operation" location (if isClosed then "handle is closed" else "handle is semi-closed")
  hasProperty property handle

hIsOpen, hIsClosed, hIsReadable, hIsWritable, hIsSeekable, hIsTerminalDevice, hGetEcho, hIsEOF, hReady :: Handle -> IO Bool
hIsOpen = hasProperty Open
hIsClosed = hasProperty Closed
hIsReadable = queryOpen "hIsReadable" Readable
hIsWritable = queryOpen "hIsWritable" Writable
hIsSeekable = queryOpen "hIsSeekable" Seekable
hIsTerminalDevice = queryOpen "hIsTerminalDevice" Terminal
hGetEcho = queryOpen "hGetEcho" Echoing
hIsEOF handle = onHandle primHandleIsAtEnd handle
hReady handle = hWaitForInput handle 0

isEOF :: IO Bool
isEOF = hIsEOF stdin

hShow :: Handle -> IO String
hShow handle = do
  name <- getHandleName handle
  [isOpen, isClosed, isReadable, isWritable] <- mapM (`hasProperty` handle) [Open .. Writable]
  let kind
        | not isOpen = "semi-closed"
        | isReadable && isWritable = "read-write"
        | otherwise = if isReadable then "readable" else "writable"
  buffering <- if isOpen then hGetBuffering handle else return (BlockBuffering Nothing)
  let mode = case buffering of
        NoBuffering -> "none"
        LineBuffering -> "line"
        BlockBuffering size -> "block (" ++ maybe "8192" show size ++ ")"
  return (if isClosed then "{closed}" else "{loc=" ++ name ++ ",type=" ++ kind ++ ",buffering=" ++ mode ++ "}")

-- | The timeout is in milliseconds, and unlimited if negative.
hWaitForInput :: Handle -> Int -> IO Bool
hWaitForInput handle timeout = onHandle (`primHandleWaitForInput` timeout) handle

hLookAhead :: Handle -> IO Char
hLookAhead handle = onHandle primHandlePeekChar handle

hGetContents' :: Handle -> IO String
hGetContents' handle = hGetContents handle >>= \text -> effect (\_ -> foldr seq () text) >> return text

getContents' :: IO String
getContents' = hGetContents' stdin

readFile' :: FilePath -> IO String
readFile' path = openFile path ReadMode >>= hGetContents'

{-# INLINE hPrint #-}
hPrint :: Show a => Handle -> a -> IO ()
hPrint handle x = hPutStrLn handle (show x)
