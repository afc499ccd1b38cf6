-- Primes, modular powers and continued fractions, at several Integral types.
module Main where

import Data.Array
import Data.Int (Int32)
import Data.List (genericLength, group)
import Data.Ratio

primesTo :: Int -> [Int]
primesTo n = [p | (p, True) <- assocs sieve]
  where sieve = accumArray (\_ b -> b) True (2, n) [(m, False) | p <- takeWhile (\k -> k * k <= n) [2 ..], m <- [p * p, p * p + p .. n]]

factors :: Integral a => a -> [a]
factors = go 2
  where
    go d n | n < 2 = []
           | d * d > n = [n]
           | (q, 0) <- n `quotRem` d = d : go d q
           | otherwise = go (d + 1) n

totient :: Integral a => a -> a
totient n = product [(p - 1) * p ^ (genericLength ps :: Integer) | p : ps <- group (factors n)]

powMod :: (Integral a, Integral e) => a -> e -> a -> a
powMod _ 0 _ = 1
powMod b e m | even e = half | otherwise = half * b `mod` m
  where half = powMod (b * b `mod` m) (e `div` 2) m

probablyPrime :: Integer -> Bool
probablyPrime n = all passes [2, 3, 5, 7, 11, 13]
  where
    (twos, odd') = until (odd . snd) (\(s, d) -> (s + 1, d `div` 2)) (0, n - 1)
    passes a = let x = powMod a odd' n in x == 1 || (n - 1) `elem` take twos (iterate (\y -> y * y `mod` n) x)

egcd :: Integral a => a -> a -> (a, a, a)
egcd a 0 = (a, 1, 0)
egcd a b = let (g, x, y) = egcd b (a `mod` b) in (g, y, x - a `div` b * y)

continued :: RealFrac a => Int -> a -> [Integer]
continued limit x = case properFraction x of
  (n, f) | f == 0 || limit == 1 -> [n]
         | otherwise -> n : continued (limit - 1) (recip f)

main :: IO ()
main = do
  print (length (primesTo 5000), last (primesTo 5000))
  print (factors (600851475143 :: Integer), factors (360 :: Int32), totient (5040 :: Int))
  print [p | p <- drop 2 (primesTo 130), probablyPrime (2 ^ p - 1)]
  print (egcd 240 46, egcd (-17) (5 :: Int), foldr1 lcm [1 .. 30])
  print (continued 10 (415 % 93), continued 5 pi)
  print (foldr1 (\a r -> a + 1 / r) (map fromInteger (continued 4 pi)) :: Rational)
