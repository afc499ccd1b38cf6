-- | The program's command line and environment. A change lasts for one run, and reaches no other process.
module System.Environment
  ( getArgs, getProgName, withArgs, withProgName, getEnv, lookupEnv, setEnv, unsetEnv, getEnvironment
  )
where

import Control.Exception (bracket)
import Data.IORef
import Lab.Handle (getResult)
import Lab.IO (effect, unsafePerformIO)
import Lab.IOError
import Lab.Prim

loadStrings :: (() -> Int) -> IO [String]
loadStrings load = effect load >>= \count -> mapM getResult [0 .. count - 1]

-- | The program's name, then its arguments.
{-# NOINLINE commandLine #-}
commandLine :: IORef [String]
commandLine = unsafePerformIO (loadStrings primLoadCommandLine >>= newIORef)

{-# NOINLINE environment #-}
environment :: IORef [(String, String)]
environment = unsafePerformIO (loadStrings primLoadEnvironment >>= newIORef . pairUp)
  where
    pairUp (name : value : rest) = (name, value) : pairUp rest
    pairUp _ = []

getArgs :: IO [String]
getArgs = drop 1 <$> readIORef commandLine

getProgName :: IO String
getProgName = concat . take 1 <$> readIORef commandLine

withArgs :: [String] -> IO a -> IO a
withArgs arguments = withCommandLine (\old -> take 1 old ++ arguments)

withProgName :: String -> IO a -> IO a
withProgName name = withCommandLine (\old -> name : drop 1 old)

withCommandLine :: ([String] -> [String]) -> IO a -> IO a
withCommandLine change action =
  bracket (readIORef commandLine) (writeIORef commandLine) (\old -> writeIORef commandLine (change old) >> action)

getEnvironment :: IO [(String, String)]
getEnvironment = readIORef environment

lookupEnv :: String -> IO (Maybe String)
lookupEnv name = lookup name <$> getEnvironment

getEnv :: String -> IO String
getEnv name = lookupEnv name >>= maybe (ioError missing) return
  where
    missing = IOError Nothing (IOErrorType "does not exist") "getEnv" "no environment variable" (Just name)

-- | An empty value removes the variable.
setEnv :: String -> String -> IO ()
setEnv name value
  | null name || '=' `elem` name =
      ioError (IOError Nothing (IOErrorType "invalid argument") "setEnv" "Invalid argument" Nothing)
  | otherwise = modifyIORef environment (\old -> filter ((/= name) . fst) old ++ [(name, value) | not (null value)])

unsetEnv :: String -> IO ()
unsetEnv name = setEnv name ""
