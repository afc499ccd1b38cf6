{-# LANGUAGE FlexibleInstances, UndecidableInstances #-}
-- The user's -X options apply to this module too.
{-# LANGUAGE ImplicitPrelude, NoOverloadedStrings, NoOverloadedLists, NoStrict #-}
-- Without these GHC would make one call and share its result among the turns of the loop.
{-# OPTIONS_GHC -fno-full-laziness -fno-cse #-}

-- | Answers the lab's requests for a program built by GHC.
module DictlabHarness (serveKernel, serveMain) where

import Control.Exception (SomeException, displayException, evaluate, fromException, handleJust, try)
import Control.Monad (guard, unless, void, when)
import qualified Data.ByteString.Builder as Builder
import qualified Data.ByteString.Char8 as Bytes
import qualified Data.ByteString.Lazy as Lazy
import Data.Complex (Complex)
import Data.Ratio (Ratio)
import GHC.Clock (getMonotonicTimeNSec)
import GHC.Compact (compact)
import GHC.IO.Handle (hDuplicate, hDuplicateTo)
import GHC.Stats (gc_elapsed_ns, getRTSStats)
import qualified System.Environment as Environment
import System.Exit (ExitCode (ExitSuccess))
import System.IO
import System.IO.Error (ioeGetHandle, isIllegalOperation, isPermissionError)
import System.Mem (getAllocationCounter, performMinorGC)
import System.Posix (closeFd, createPipe, fdToHandle, forkProcess, getProcessStatus, removeLink)

-- | Evaluates all of a result, as the lab does.
class Force a where
  force :: a -> IO ()
  force = void . evaluate

-- | Nothing is known of a user's type, so it is evaluated by copying it, at about the collector's speed.
instance {-# OVERLAPPABLE #-} Force a where force = void . compact

instance Force ()
instance Force Bool
instance Force Char
instance Force Int
instance Force Word
instance Force Integer
instance Force Float
instance Force Double
instance Force (Ratio a)
instance Force (Complex a)
instance Force a => Force [a] where force = mapM_ force
instance Force a => Force (Maybe a) where force = mapM_ force
instance (Force a, Force b) => Force (Either a b) where force = either force force
instance (Force a, Force b) => Force (a, b) where force (a, b) = force a >> force b
instance (Force a, Force b, Force c) => Force (a, b, c) where force (a, b, c) = force (a, b) >> force c
instance (Force a, Force b, Force c, Force d) => Force (a, b, c, d) where
  force (a, b, c, d) = force (a, b, c) >> force d

-- | What a kernel returns: a value, or an action that gives one.
class Result r where
  forceResult :: r -> IO ()
  printResult :: r -> IO ()

instance {-# OVERLAPPABLE #-} (Force r, Show r) => Result r where
  forceResult = force
  printResult = print

instance (Force r, Show r) => Result (IO r) where
  forceResult action = rewindInput >> action >>= force
  printResult action = rewindInput >> action >>= print

serveKernel :: Result r => (Int -> r) -> IO ()
serveKernel kernel = serve (createReply . answer)
  where
    answer ["show", size, _] = captureOutput (printResult (kernel (read size)))
    answer [_, size, calls] = do
      n <- evaluate (read size)
      count <- evaluate (read calls)
      encode <$> timeAction (callRepeatedly kernel n count)
    answer request = fail (unwords request)
{-# NOINLINE serveKernel #-}

callRepeatedly :: Result r => (Int -> r) -> Int -> Int -> IO ()
callRepeatedly kernel size count = when (count > 0) $ do
  forceResult (kernel size)
  callRepeatedly kernel size (count - 1)
{-# NOINLINE callRepeatedly #-}

-- | GHC cannot reset a top-level constant, so each run of @main@ is in a process of its own.
serveMain :: IO a -> IO ()
serveMain main = serve (\request -> runInChild (createReply (rewindInput >> answer request)))
  where
    run = handleJust (guard . (== ExitSuccess)) pure (void main) >> flushOutput
    answer ("show" : _) = captureOutput run
    answer _ = performMinorGC >> encode <$> timeAction run
{-# NOINLINE serveMain #-}

runInChild :: IO Bytes.ByteString -> IO Bytes.ByteString
runInChild action = do
  (readEnd, writeEnd) <- createPipe
  child <- forkProcess $ do
    pipe <- fdToHandle writeEnd
    action >>= Bytes.hPut pipe >> hClose pipe
  closeFd writeEnd
  written <- Bytes.hGetContents =<< fdToHandle readEnd
  status <- getProcessStatus True False child
  pure (if Bytes.null written then formatFailure ("main died under GHC: " ++ show status) else written)

-- | With no input, @stdin@ is made write-only, so that 'createReply' can recognise an attempt to read it.
rewindInput :: IO ()
rewindInput = do
  path <- Environment.lookupEnv "DICTLAB_STDIN"
  case path of
    Just file -> withFile file ReadMode (`hDuplicateTo` stdin)
    _ -> isReadable stdin >>= \readable -> when readable (discard stdin)
  where
    isReadable handle = hIsOpen handle >>= \open -> if open then hIsReadable handle else pure False

discard :: Handle -> IO ()
discard handle = withFile "/dev/null" WriteMode (`hDuplicateTo` handle)

flushOutput :: IO ()
flushOutput = hIsOpen stdout >>= \open -> when open (hFlush stdout)

captureOutput :: IO () -> IO Bytes.ByteString
captureOutput action = do
  directory <- Environment.getEnv "TMPDIR"
  (path, file) <- openTempFile directory "output"
  hDuplicateTo file stdout >> hClose file
  action >> flushOutput >> discard stdout
  Bytes.readFile path <* removeLink path

-- | Nanoseconds, bytes allocated, and the collector's nanoseconds.
timeAction :: IO () -> IO String
timeAction action = do
  collectedBefore <- gc_elapsed_ns <$> getRTSStats
  allowanceBefore <- getAllocationCounter
  began <- getMonotonicTimeNSec
  action
  ended <- getMonotonicTimeNSec
  allowanceAfter <- getAllocationCounter
  collectedAfter <- gc_elapsed_ns <$> getRTSStats
  pure (unwords [show (ended - began), show (allowanceBefore - allowanceAfter), show (collectedAfter - collectedBefore)])
{-# NOINLINE timeAction #-}

-- | The requests and replies move to handles of their own, which leaves the standard ones to the program.
serve :: ([String] -> IO Bytes.ByteString) -> IO ()
serve answer = do
  requests <- hDuplicate stdin
  replies <- hDuplicate stdout
  mapM_ discard [stdin, stdout]
  let loop reply = do
        Bytes.hPut replies reply >> hFlush replies
        done <- hIsEOF requests
        unless done (hGetLine requests >>= answer . words >>= loop)
  loop (formatReply "ok" Bytes.empty)

createReply :: IO Bytes.ByteString -> IO Bytes.ByteString
createReply action = either describe (formatReply "ok") <$> try (action >>= evaluate)
  where
    describe :: SomeException -> Bytes.ByteString
    describe exception = case fromException exception of
      Just failure
        | isIllegalOperation failure && ioeGetHandle failure == Just stdin -> formatReply "missing-input" Bytes.empty
        | isPermissionError failure -> formatFailure (show failure ++ "\n  = a program cannot write files while GHC's build is measured")
      _ -> formatFailure (displayException exception)

formatFailure :: String -> Bytes.ByteString
formatFailure = formatReply "failed" . encode

formatReply :: String -> Bytes.ByteString -> Bytes.ByteString
formatReply status text = encode (status ++ " " ++ show (Bytes.length text) ++ "\n") <> text

encode :: String -> Bytes.ByteString
encode = Lazy.toStrict . Builder.toLazyByteString . Builder.stringUtf8
