module Main (main, kernel) where

import Sieve

-- | The start depends on n, so that the primes are not kept from one call to the next.
kernel :: Int -> Int
kernel n = sum (take n (primesFrom (1 + signum n)))

main :: IO ()
main = print (kernel 250)
