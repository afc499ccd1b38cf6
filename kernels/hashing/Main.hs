module Main (main, kernel) where

import Data.Word (Word32, Word64)
import Hash (hashRange)

kernel :: Int -> (Word32, Word64)
kernel n = (hashRange n, hashRange n)

main :: IO ()
main = print (kernel 10000)
