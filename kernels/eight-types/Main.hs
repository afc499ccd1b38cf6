module Main (main, kernel) where

import Data.Int (Int16, Int32)
import Data.Word (Word16, Word32)
import Walk (walk)

kernel :: Int -> ((Int, Integer, Double, Float), (Int16, Int32, Word16, Word32))
kernel n = ((walk n, walk n, walk n, walk n), (walk n, walk n, walk n, walk n))

main :: IO ()
main = print (kernel 3000)
