-- | Ending the program with a status.
module System.Exit (ExitCode (..), exitWith, exitFailure, exitSuccess, die) where

import Lab.Handle (hPutStrLn, stderr)
import Lab.IO (IO (..), effect)
import Lab.IOError
import Lab.Prim

data ExitCode = ExitSuccess | ExitFailure Int
  deriving (Eq, Ord, Read, Show)

-- | Raises the code as an exception. Uncaught, it ends the program.
{-# NOINLINE exitWith #-}
exitWith :: ExitCode -> IO a
exitWith (ExitFailure 0) =
  ioError (IOError Nothing (IOErrorType "invalid argument") "exitWith" "invalid argument" Nothing)
exitWith code = effect (\_ -> primUnwind 'x' code) >> IO (\_ -> primExit status)
  where
    status = case code of
      ExitSuccess -> 0
      ExitFailure n -> if 0 < n && n <= 255 then n else 255

exitFailure, exitSuccess :: IO a
exitFailure = exitWith (ExitFailure 1)
exitSuccess = exitWith ExitSuccess

die :: String -> IO a
die message = hPutStrLn stderr message >> exitFailure
