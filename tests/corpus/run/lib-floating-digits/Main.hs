-- Showing, reading and decoding floating-point numbers across their range.
module Main where

import Control.Monad
import Data.Bits
import Data.Ratio
import Numeric

rs :: [Int]
rs = take 400 (iterate (\x -> x * 6364136223846793005 + 1442695040888963407) 1)

ds :: [Double]
ds = [1.0e23, 5.0e-324, 0.1, 0.01, 1.0e7, 9999999, 1.7976931348623157e308, 2.2250738585072014e-308, 0, -0.0, 1/0, -1/0, 0.5, 2.5, 0.125,0.25, 0.35, 999.9996, 0.00049] ++ [encodeFloat (toInteger (r `shiftR` 11)) (r `mod` 2100 - 1130) | r <- rs] ++ [2 ^^ k | k <- [-1074, -1041 .. 1023]] ++ [fromIntegral (r `mod` 100000) / 1000 | r <- take 50 rs]

main :: IO ()
main = do
  forM_ ds $ \d -> print (Just d, decodeFloat d, realToFrac d :: Float, read (show d) == d, isDenormalized d, significand d, exponent d)
  forM_ (take 19 ds ++ drop 480 ds) $ \d -> putStrLn (unwords [f p d "" | f <- [showFFloat, showEFloat], p <- [Nothing, Just 0, Just 1, Just 2, Just 5]])
  print [encodeFloat (toInteger (r `shiftR` 40)) (r `mod` 280 - 170) :: Float | r <- rs]
  print (map toRational (take 40 ds))
  print [atan2 y x | let v = [0, -0.0, 1, -2, 1/0 :: Double], y <- v, x <- v]
  print ([1.1 ^ k | k <- [0 .. 70]], [0.1, 0.2 .. 2], [1, 0.9 .. 0 :: Float], [1 % 3, 2 % 3 .. 2])
  print ([10 ^ k + d | k <- [0, 17, 18, 19, 36, 37, 72, 200], d <- [-1, 0, 1]], Just (-3 ^ 300))
  print [(approxRational x e) | x <- [pi, -0.3, 2, 0.5], e <- [0, 0.5, 0.01, 1, 1.0e-6]]
