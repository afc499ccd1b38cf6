{-# LANGUAGE FlexibleContexts #-}
-- One action under two orders of transformers, with arrays and an IORef.
module Main where

import Control.Monad.Except
import Control.Monad.Reader
import Control.Monad.State
import Control.Monad.Writer
import Data.Array
import Data.IORef

prog :: (MonadState Int m, MonadWriter [Int] m, MonadReader Int m, MonadError String m) => m Int
prog = do { r <- ask; modify (+r); (_, w) <- listen (tell [r]); censor (map negate) (local (*2) (ask >>= \x -> tell [x])); (put 9 >> tell [7] >> throwError "x") `catchError` (\e -> tell (length e : w)); gets (*2) }

main :: IO ()
main = do
  print (range ((0, 0, 1), (1, 1, 2)), index ((0, 0, 1), (1, 3, 2)) (1, 2, 2), listArray (0, 2) "a" // [(2, 'c'), (1, 'b')], array (1, 3) [(3, 'x')] ! 3)
  print (runWriter (runReaderT (runStateT (runExceptT prog) 1) 5), runExcept (runWriterT (runStateT (runReaderT prog 5) 1)))
  r <- newIORef 0; forM_ [1 .. 10] (\i -> modifyIORef' r (+ i)); readIORef r >>= print
