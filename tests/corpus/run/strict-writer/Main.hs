-- The strict writer is a type of its own, so a class may have an instance for each.
{-# LANGUAGE FlexibleInstances #-}
module Main where

import qualified Control.Monad.Trans.Writer.Strict as Trans
import qualified Control.Monad.Writer.Lazy as Lazy
import Control.Monad.Writer.Strict

class Monad m => Named m where
  name :: m ()

instance Named (Lazy.Writer String) where
  name = tell "lazy"

instance Named (Writer String) where
  name = tell "strict"

main :: IO ()
main = do
  putStrLn (Lazy.execWriter (name >> name))
  putStrLn (execWriter (name >> censor reverse name))
  print (runWriter (listen (mapM_ (Trans.tell . Sum) [1 .. 100 :: Int])))
