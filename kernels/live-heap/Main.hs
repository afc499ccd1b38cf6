module Main (main, kernel) where

import Rope (generate, prefixSums, total)

-- | Holds n numbers and their prefix sums at once.
kernel :: Int -> (Int, Int)
kernel n = (total (prefixSums rope), total rope)
  where
    rope = generate (\k -> (k * k * 7919 + k) `rem` 1000003) 1 n

main :: IO ()
main = print (kernel 20000)
