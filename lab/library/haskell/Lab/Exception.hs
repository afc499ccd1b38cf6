{-# LANGUAGE ExistentialQuantification #-}

-- | Exceptions as values, and the conversion from what the runtime carries: see Note [Exceptions].
--
-- > tag   raised by                  payload
-- > 'e'   error                      the message
-- > 'a'   arithmetic                 the message
-- > 'u'   fail                       the message
-- > 'i'   ioError                    the IOError
-- > 'x'   exitWith                   the ExitCode
-- > 's'   throw, throwIO             the SomeException
-- > 'F'   a failed match             none; the runtime holds the message
-- > 'R'   an operation on a handle   none; the runtime holds the fields of the IOError
-- > 'C'   a cyclic thunk             none
module Lab.Exception
  ( Exception (..), SomeException (..), ErrorCall (..), ArithException (..), PatternMatchFail (..),
    RecSelError (..), RecConError (..), RecUpdError (..), NoMethodError (..), NonTermination (..),
    throw, throwIO, tryAny
  )
where

import Data.List (isInfixOf)
import Data.Typeable
import Lab.Error (writeMessage)
import Lab.Handle
import Lab.IO
import Lab.IOError
import Lab.Prim
import System.Exit

data SomeException = forall e. Exception e => SomeException e

class (Typeable e, Show e) => Exception e where
  toException :: e -> SomeException
  fromException :: SomeException -> Maybe e
  displayException :: e -> String
  toException e = SomeException e
  fromException (SomeException e) = cast e
  displayException e = show e

instance Show SomeException where
  showsPrec precedence (SomeException e) = showsPrec precedence e

instance Exception SomeException where
  toException e = e
  fromException e = Just e
  displayException (SomeException e) = displayException e

newtype ErrorCall = ErrorCall String
  deriving (Eq, Ord)

data ArithException = Overflow | Underflow | LossOfPrecision | DivideByZero | Denormal | RatioZeroDenominator
  deriving (Eq, Ord)

newtype PatternMatchFail = PatternMatchFail String

newtype RecSelError = RecSelError String

newtype RecConError = RecConError String

newtype RecUpdError = RecUpdError String

newtype NoMethodError = NoMethodError String

data NonTermination = NonTermination

instance Show ArithException where
  show e = case e of
    Overflow -> "arithmetic overflow"
    Underflow -> "arithmetic underflow"
    LossOfPrecision -> "loss of precision"
    DivideByZero -> "divide by zero"
    Denormal -> "denormal"
    RatioZeroDenominator -> "Ratio has zero denominator"

instance Show ErrorCall where show (ErrorCall message) = message
instance Show PatternMatchFail where show (PatternMatchFail message) = message
instance Show RecSelError where show (RecSelError message) = message
instance Show RecConError where show (RecConError message) = message
instance Show RecUpdError where show (RecUpdError message) = message
instance Show NoMethodError where show (NoMethodError message) = message
instance Show NonTermination where show _ = "<<loop>>"

instance Exception ArithException
instance Exception ErrorCall
instance Exception ExitCode
instance Exception IOException
instance Exception NoMethodError
instance Exception NonTermination
instance Exception PatternMatchFail
instance Exception RecConError
instance Exception RecSelError
instance Exception RecUpdError

throw :: Exception e => e -> a
throw e = throwSome (toException e)

throwIO :: Exception e => e -> IO a
throwIO e = effect (\_ -> unwindOrReport (toException e)) >> abort ""

{-# NOINLINE throwSome #-}
throwSome :: SomeException -> a
throwSome e = case unwindOrReport e of () -> primRaise ()

-- | Returns only if there is no handler, after passing the message to the runtime.
{-# NOINLINE unwindOrReport #-}
unwindOrReport :: SomeException -> ()
unwindOrReport e = case primUnwind 's' e of
  () -> case fromException e of
    Just code -> unsafePerformIO (exitWith code)
    Nothing -> writeMessage (show e)

-- | Runs an action that is given as a function, so that strict evaluation does not start it early.
{-# NOINLINE tryAny #-}
tryAny :: (() -> Done a) -> IO (Either SomeException a)
tryAny action = IO $ \unit -> case primTry action of
  '\0' -> case primTryResult unit of Done x -> Done (Right x)
  tag -> case perform (getException tag) of
    Done e -> case primFailThunks (\() -> throwSome e :: ()) of () -> Done (Left e)

getException :: Char -> IO SomeException
getException tag = case tag of
  'e' -> toException . ErrorCall <$> effect primTryResult
  'a' -> classifyArithmetic <$> effect primTryResult
  'u' -> toException . userError <$> effect primTryResult
  'i' -> toException <$> (effect primTryResult :: IO IOError)
  'x' -> toException <$> (effect primTryResult :: IO ExitCode)
  's' -> effect primTryResult
  'F' -> classifyFailure <$> getResult 0
  'R' -> toException <$> getIOError
  _ -> return (toException NonTermination)

classifyArithmetic :: String -> SomeException
classifyArithmetic message
  | message == show DivideByZero = toException DivideByZero
  | message == show Overflow = toException Overflow
  | otherwise = toException RatioZeroDenominator

-- | By the words that the front end puts in each message.
classifyFailure :: String -> SomeException
classifyFailure message
  | says "Non-exhaustive" = toException (PatternMatchFail message)
  | says "No match in record selector" = toException (RecSelError message)
  | says "No match in record update" = toException (RecUpdError message)
  | says "Missing field" = toException (RecConError message)
  | says "No instance nor default" = toException (NoMethodError message)
  | otherwise = toException (ErrorCall message)
  where
    says phrase = phrase `isInfixOf` message

getIOError :: IO IOError
getIOError = do
  errorType <- getResult 0
  location <- getResult 1
  description <- getResult 2
  path <- getResult 3
  index <- getResult 4
  let handle = if null index then Nothing else Just (Handle (foldl appendDigit 0 index))
  return (IOError handle (IOErrorType errorType) location description (Just path))
  where
    appendDigit :: Int -> Char -> Int
    appendDigit n digit = 10 * n + fromEnum digit - fromEnum '0'
