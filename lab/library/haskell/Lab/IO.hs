{-# LANGUAGE NoImplicitPrelude #-}

-- | The IO monad, and standard output. An action is a function that has its effects when it is applied to @()@.
module Lab.IO where

import Lab.Base
import Lab.Error
import Lab.Monad
import Lab.Prim
import Lab.Show

newtype IO a = IO (() -> Done a)

-- | Matching on it runs the action without evaluating its result, under lazy evaluation too.
data Done a = Done a

type FilePath = String

{-# INLINE perform #-}
perform :: IO a -> Done a
perform (IO action) = action ()

-- | Evaluates a primitive each time that the action runs, and at that moment.
{-# INLINE effect #-}
effect :: (() -> a) -> IO a
effect compute = IO (\unit -> case compute unit of !x -> Done x)

{-# INLINE unsafePerformIO #-}
unsafePerformIO :: IO a -> a
unsafePerformIO action = case perform action of Done x -> x

-- | Stops the program for an uncaught exception, after every earlier action and before any later one.
{-# NOINLINE abort #-}
abort :: String -> IO a
abort message = IO (\unit -> case writeMessage message of () -> primRaiseInOrder unit)

runKernel :: (Int -> IO r) -> Int -> r
runKernel kernel size = unsafePerformIO (kernel size)

runMain :: IO a -> () -> ()
runMain action _ = case perform action of Done _ -> ()

printResult :: Show r => r -> ()
printResult result = writeLine (show result)

instance Functor IO where
  {-# INLINE fmap #-}
  fmap f m = IO (\_ -> case perform m of Done x -> Done (f x))

instance Applicative IO where
  {-# INLINE pure #-}
  {-# INLINE (<*>) #-}
  {-# INLINE liftA2 #-}
  {-# INLINE (*>) #-}
  pure x = IO (\_ -> Done x)
  mf <*> m = mf >>= \f -> fmap f m
  liftA2 f m n = m >>= \x -> fmap (f x) n
  m *> n = m >>= \_ -> n

instance Monad IO where
  {-# INLINE (>>=) #-}
  m >>= f = IO (\_ -> case perform m of Done x -> perform (f x))

instance MonadFail IO where
  fail message = effect (\_ -> primUnwind 'u' message) >> abort ("user error (" ++ message ++ ")")

instance Semigroup a => Semigroup (IO a) where
  m <> n = liftA2 (<>) m n

instance Monoid a => Monoid (IO a) where
  mempty = pure mempty

{-# NOINLINE write #-}
write :: String -> ()
write [] = ()
write (c : cs) = case primPutChar c of () -> write cs

{-# NOINLINE writeLine #-}
writeLine :: String -> ()
writeLine text = case write text of () -> primPutChar '\n'

putChar :: Char -> IO ()
putChar c = IO (\_ -> case primPutChar c of () -> Done ())

putStr :: String -> IO ()
putStr text = IO (\_ -> case write text of () -> Done ())

putStrLn :: String -> IO ()
putStrLn text = IO (\_ -> case writeLine text of () -> Done ())

{-# INLINE print #-}
print :: Show a => a -> IO ()
print x = putStrLn (show x)
