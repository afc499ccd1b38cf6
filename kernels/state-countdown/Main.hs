module Main (main, kernel) where

import Countdown (countdown)
import Data.Functor.Identity (Identity (..))
import Effects (ReaderT (..), StateT (..))

kernel :: Int -> Int
kernel n = fst (runIdentity (runStateT (runReaderT (countdown 0) ()) n))

main :: IO ()
main = print (kernel 20000)
