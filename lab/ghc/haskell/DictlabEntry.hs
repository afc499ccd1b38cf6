{-# LANGUAGE FlexibleInstances #-}
{-# LANGUAGE UndecidableInstances #-}
{-# OPTIONS_GHC -w -fno-full-laziness -fno-cse #-}

-- | Calls @kernel SIZE@ REPETITIONS times, and prints the result once. Usage: @program SIZE REPETITIONS@.
module DictlabEntry (start) where

import Control.Exception (evaluate)
import Control.Monad (replicateM_)
import Data.IORef (newIORef, readIORef)
import qualified RootModule
import System.Environment (getArgs)
import Prelude

class KernelResult r where
  showResult :: r -> IO String

instance {-# OVERLAPPING #-} Show r => KernelResult (IO r) where
  showResult = fmap show

instance {-# OVERLAPPABLE #-} Show r => KernelResult r where
  showResult = pure . show

start :: IO ()
start = do
  [size, repetitions] <- map read <$> getArgs
  -- Reading the kernel from a reference keeps GHC from inlining it here or sharing its result.
  reference <- newIORef RootModule.kernel
  let callKernel = readIORef reference >>= \kernel -> showResult (kernel (size :: Int))
  replicateM_ (repetitions - 1) (callKernel >>= evaluate . length)
  callKernel >>= putStrLn
