import Data.Ratio

harmonic :: Fractional a => Int -> a
harmonic n = sum [1 / fromIntegral k | k <- [1 .. n]]

ownGcd :: Integral a => a -> a -> (a, a)
ownGcd x y = (gcd x y, lcm x y)

main :: IO ()
main = do
  print (harmonic 120 :: Rational, harmonic 12 :: Ratio Int)
  print [ownGcd x y | x <- [0, -12, 2 ^ 130], y <- [0, 18, -(6 ^ 50) :: Integer]]
  print [(n `quotRem` d, n `divMod` d) | n <- [3 ^ 150, -(2 ^ 192), 5], d <- [2 ^ 128 - 1, -(2 ^ 64) :: Integer]]
