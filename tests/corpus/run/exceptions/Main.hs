{-# LANGUAGE ExistentialQuantification, ScopedTypeVariables #-}
-- Raising and catching: built-in exceptions, a hierarchy, cleanup order and exit codes.
import Control.Exception
import Control.Monad
import Data.Array
import Data.IORef
import Data.Ratio
import Data.Typeable
import System.Exit
import System.IO.Error

data AppError = forall e. Exception e => AppError e

instance Show AppError where
  show (AppError e) = "AppError: " ++ show e

instance Exception AppError

data Overdrawn = Overdrawn Int Double
  deriving (Show)

instance Exception Overdrawn where
  toException = toException . AppError
  fromException raised = fromException raised >>= \(AppError e) -> cast e

data Shape = Circle {radius :: Int} | Square Int

{-# NOINLINE side #-}
side :: Shape -> Int
side (Square n) = n

describe :: (() -> IO a) -> IO ()
describe action =
  void (action ())
    `catches` [ Handler (\(e :: ArithException) -> putStrLn ("arithmetic: " ++ show e)),
                Handler (\(ErrorCall message) -> putStrLn ("error: " ++ take 12 message)),
                Handler (\(PatternMatchFail _) -> putStrLn "pattern"),
                Handler (\(RecSelError _) -> putStrLn "selector"),
                Handler (\(e :: IOException) -> print (isUserError e, e)),
                Handler (\(e :: ExitCode) -> print e),
                Handler (\(e :: AppError) -> print e)
              ]

descend :: Int -> IO Int
descend 0 = throwIO (Overdrawn 1 2.5)
descend n = fmap (+ 1) (descend (n - 1))

main :: IO ()
main = do
  zero <- newIORef (0 :: Int) >>= readIORef
  describe (\_ -> evaluate (1 `div` zero))
  describe (\_ -> evaluate (minBound `div` (zero - 1)))
  describe (\_ -> evaluate (1 % zero))
  describe (\_ -> error "by name")
  describe (\_ -> evaluate (side (Circle zero)))
  describe (\_ -> evaluate (radius (Square zero)))
  describe (\_ -> fail "failed")
  describe (\_ -> ioError (mkIOError eofErrorType "place" Nothing (Just "file")))
  describe (\_ -> exitWith (ExitFailure 2))
  describe (\_ -> descend 100000)
  outOfBounds <- try (evaluate (listArray (0, 1) "ab" ! (zero + 2)))
  putStrLn (either (\(_ :: SomeException) -> "out of bounds") return outOfBounds)
  try (descend 3) >>= \(result :: Either Overdrawn Int) -> print result
  try (return 1.5) >>= \(result :: Either SomeException Double) -> print result
  describe $ \_ ->
    bracket (putStrLn "acquire") (\_ -> putStrLn "release") $ \_ ->
      (putStrLn "use" >> throwIO Underflow) `finally` putStrLn "finally"
  describe (\_ -> handle (\(e :: ArithException) -> throwIO (ErrorCall (show e))) (throwIO Denormal))
  describe (\_ -> tryJust (guard . (== Overflow)) (throwIO DivideByZero))
  count <- newIORef (0 :: Int)
  forM_ [1 .. 1000 :: Int] $ \n ->
    handle (\(Overdrawn k _) -> modifyIORef' count (+ k)) (when (even n) (throwIO (Overdrawn n 0)))
  readIORef count >>= print
