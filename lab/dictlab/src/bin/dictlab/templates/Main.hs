module Main (main, kernel) where

import Generic (checksum)

-- | What the lab measures. Make the work grow with n, and the result depend on all of it.
kernel :: Int -> Int
kernel n = checksum n

main :: IO ()
main = print (kernel 10000)
