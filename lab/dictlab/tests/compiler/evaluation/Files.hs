-- Files and handles, in the current directory.
import Control.Exception
import Control.Monad
import System.Environment
import System.IO
import System.IO.Error

report :: Show a => IO a -> IO ()
report action = tryIOError action >>= either (\e -> putStrLn ("error: " ++ show e)) print

main :: IO ()
main = do
  writeFile "notes é.txt" "first λ\nsecond\n"
  appendFile "notes é.txt" "third"
  readFile "notes é.txt" >>= print . lines
  withFile "notes é.txt" ReadWriteMode $ \h -> do
    hFileSize h >>= print
    hGetLine h >>= print
    position <- hGetPosn h
    hPutStr h "SEC"
    hLookAhead h >>= print
    hSetPosn position
    replicateM 4 (hGetChar h) >>= print
    hTell h >>= print
    hSeek h SeekFromEnd (-2)
    hGetLine h >>= print
    hIsEOF h >>= print
    report (hGetLine h)
    hSetFileSize h 8
    mapM ($ h) [hIsOpen, hIsClosed, hIsReadable, hIsWritable, hIsSeekable, hIsTerminalDevice, hGetEcho] >>= print
    hSetBuffering h LineBuffering
    hGetBuffering h >>= print
    report (readFile "./notes é.txt")
  withBinaryFile "notes é.txt" ReadMode $ \h -> do
    hReady h >>= print
    text <- hGetContents h
    report (hGetChar h)
    print text
    hIsClosed h >>= print
    report (hGetChar h)
  withBinaryFile "bytes" WriteMode (`hPutStr` "a\255b")
  report (readFile "bytes" >>= evaluate . length)
  report (openFile "missing" ReadMode >>= hClose)
  report (openFile "missing/file" WriteMode >>= hClose)
  report (openFile "." ReadMode >>= hClose)
  report (hGetLine stdout)
  report (hPutStr stdin "x")
  report getLine
  report (getEnv "NO_SUCH_VARIABLE")
  withArgs ["a", "b c"] getArgs >>= print
  failure <- try (writeFile "partial" ("kept" ++ error "stop"))
  putStrLn (either (\(ErrorCall message) -> message) (const "written") failure)
  report (writeFile "partial" "again" >> readFile "partial")
  missing <- tryIOError (readFile "missing")
  either (\e -> print (isDoesNotExistError e, isEOFError e, ioeGetFileName e)) putStrLn missing
