{-# LANGUAGE ExistentialQuantification #-}

-- | Raising and catching exceptions. There is one thread, so no exception is asynchronous and masking
-- changes nothing.
--
-- The BRANCH pragmas make strict evaluation compute an action inside its handler.
module Control.Exception
  ( Exception (..), SomeException (..), IOException, ArithException (..), ArrayException (..),
    AssertionFailed (..), AsyncException (..), SomeAsyncException (..), ErrorCall (..), PatternMatchFail (..),
    RecSelError (..), RecConError (..), RecUpdError (..), NoMethodError (..), NonTermination (..), Handler (..),
    throw, throwIO, ioError, catch, catches, catchJust, handle, handleJust, try, tryJust, evaluate, mapException,
    bracket, bracket_, bracketOnError, finally, onException, assert,
    mask, mask_, uninterruptibleMask, uninterruptibleMask_, asyncExceptionToException, asyncExceptionFromException
  )
where

import Data.Typeable
import Lab.Exception
import Lab.IO (effect, perform, unsafePerformIO)
import Lab.IOError (IOException)

data ArrayException = IndexOutOfBounds String | UndefinedElement String
  deriving (Eq, Ord)

newtype AssertionFailed = AssertionFailed String

data AsyncException = StackOverflow | HeapOverflow | ThreadKilled | UserInterrupt
  deriving (Eq, Ord)

data SomeAsyncException = forall e. Exception e => SomeAsyncException e

data Handler a = forall e. Exception e => Handler (e -> IO a)

instance Show ArrayException where
  show e = case e of
    IndexOutOfBounds detail -> describe "array index out of range" detail
    UndefinedElement detail -> describe "undefined array element" detail
    where
      describe summary detail = if null detail then summary else summary ++ ": " ++ detail

instance Show AsyncException where
  show e = case e of
    StackOverflow -> "stack overflow"
    HeapOverflow -> "heap overflow"
    ThreadKilled -> "thread killed"
    UserInterrupt -> "user interrupt"

instance Show AssertionFailed where show (AssertionFailed message) = message
instance Show SomeAsyncException where showsPrec precedence (SomeAsyncException e) = showsPrec precedence e

instance Exception ArrayException
instance Exception AssertionFailed
instance Exception SomeAsyncException

instance Exception AsyncException where
  toException = asyncExceptionToException
  fromException = asyncExceptionFromException

asyncExceptionToException :: Exception e => e -> SomeException
asyncExceptionToException e = toException (SomeAsyncException e)

asyncExceptionFromException :: Exception e => SomeException -> Maybe e
asyncExceptionFromException raised = fromException raised >>= \(SomeAsyncException e) -> cast e

{-# BRANCH catch #-}
catch :: Exception e => IO a -> (e -> IO a) -> IO a
catch action handler = catchJust Just action handler

{-# BRANCH catchJust #-}
catchJust :: Exception e => (e -> Maybe b) -> IO a -> (b -> IO a) -> IO a
catchJust select action handler = tryAny (\_ -> perform action) >>= \case
  Right x -> return x
  Left raised -> maybe (throwIO raised) handler (fromException raised >>= select)

{-# BRANCH catches #-}
catches :: IO a -> [Handler a] -> IO a
catches action handlers = catch action (\raised -> dispatch raised handlers)

dispatch :: SomeException -> [Handler a] -> IO a
dispatch raised [] = throwIO raised
dispatch raised (Handler handler : others) = maybe (dispatch raised others) handler (fromException raised)

{-# BRANCH handle #-}
handle :: Exception e => (e -> IO a) -> IO a -> IO a
handle handler action = catch action handler

{-# BRANCH handleJust #-}
handleJust :: Exception e => (e -> Maybe b) -> (b -> IO a) -> IO a -> IO a
handleJust select handler action = catchJust select action handler

{-# BRANCH try #-}
try :: Exception e => IO a -> IO (Either e a)
try action = tryJust Just action

{-# BRANCH tryJust #-}
tryJust :: Exception e => (e -> Maybe b) -> IO a -> IO (Either b a)
tryJust select action = catchJust select (fmap Right action) (\e -> return (Left e))

{-# BRANCH evaluate #-}
evaluate :: a -> IO a
evaluate x = evaluateInOrder (\_ -> x)

-- | Not inlined, so that its callers are not strict in the value and cannot evaluate it earlier.
{-# NOINLINE evaluateInOrder #-}
evaluateInOrder :: (() -> a) -> IO a
evaluateInOrder compute = effect compute

{-# BRANCH mapException #-}
mapException :: (Exception e1, Exception e2) => (e1 -> e2) -> a -> a
mapException convert x = unsafePerformIO (catch (evaluate x) (\e -> throwIO (convert e)))

{-# BRANCH onException #-}
onException :: IO a -> IO b -> IO a
onException action cleanUp = tryAny (\_ -> perform action) >>= \case
  Right x -> return x
  Left raised -> cleanUp >> throwIO raised

{-# BRANCH finally #-}
finally :: IO a -> IO b -> IO a
finally action cleanUp = bracket_ (return ()) cleanUp action

{-# BRANCH bracket_ #-}
bracket_ :: IO a -> IO b -> IO c -> IO c
bracket_ acquire release action = bracket acquire (\_ -> release) (\_ -> action)

bracket, bracketOnError :: IO a -> (a -> IO b) -> (a -> IO c) -> IO c
bracket acquire release use = acquire >>= \resource -> onException (use resource) (release resource) <* release resource
bracketOnError acquire release use = acquire >>= \resource -> onException (use resource) (release resource)

-- | Assertions are ignored, as under @ghc -O@.
{-# BRANCH assert #-}
assert :: Bool -> a -> a
assert _ x = x

mask, uninterruptibleMask :: ((forall a. IO a -> IO a) -> IO b) -> IO b
mask action = action id
uninterruptibleMask action = action id

mask_, uninterruptibleMask_ :: IO a -> IO a
mask_ action = action
uninterruptibleMask_ action = action
