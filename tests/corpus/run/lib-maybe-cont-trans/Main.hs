-- MaybeT, ContT, and the transformers without their classes.
module Main where

import Control.Applicative
import Control.Monad.Cont
import qualified Control.Monad.State as Class
import Control.Monad.Trans.Except
import Control.Monad.Trans.Maybe
import Control.Monad.Trans.Reader
import qualified Control.Monad.Trans.State as Lazy
import Control.Monad.Trans.State.Strict
import Control.Monad.Trans.Writer

pop :: MaybeT (State [Int]) Int
pop = do
  x : rest <- Class.get
  lift (put rest)
  return x

evenOne :: MaybeT (State [Int]) Int
evenOne = mfilter even pop <|> (pop >>= \x -> x <$ guard (x > 10))

checked :: Int -> ExceptT String (ReaderT Int (Writer [Int])) Int
checked x = do
  limit <- lift ask
  lift (lift (tell [x]))
  when (x > limit) (throwE "large")
  lift (local (+ x) (asks (* 2)))

firstLarge :: [Int] -> StateT Int (Cont r) (Maybe Int)
firstLarge xs = callCC $ \exit -> do
  forM_ xs $ \x -> modify' (+ x) >> when (x > 5) (exit (Just x))
  return Nothing

main :: IO ()
main = do
  print [runState (runMaybeT evenOne) stack | stack <- [[], [2, 3], [1, 11, 5], [1, 3]]]
  print (evalState (runExceptT (maybeToExceptT "empty" (pop *> pop))) [1], runMaybeT (exceptToMaybeT (except (Left 'e'))) :: [Maybe ()])
  runMaybeT (liftIO (putStrLn "before") >> mzero >> liftIO (putStrLn "after")) >>= print
  print (runWriter (listen (censor reverse (runReaderT (runExceptT (mapM (\x -> checked x `catchE` (throwE . length)) [1, 2, 9, 3])) 5))))
  print [runCont (runStateT (firstLarge xs) 0) id | xs <- [[1, 2], [1, 7, 2]]]
  runContT (ContT (\k -> k 1 >> k 2) >>= \x -> lift (print x) >> return (x * 10 :: Int)) print
  print (Lazy.runState (Lazy.modify (+ 1) >> Lazy.state (\s -> (s, s * 2)) >>= \x -> Lazy.gets (+ x)) (3 :: Int))
