-- Text.Printf.
module Main where

import Control.Monad (forM_)
import Data.Int
import Data.Word
import Text.Printf

labelled :: PrintfArg a => String -> a -> String
labelled = printf "%s=%v"

main :: IO ()
main = do
  printf "plain, 100%%\n"
  forM_ (words "%d %5d %-5d %05d %+d %.3d %8.3d %08.3d %-05d %i %x %#X %#o %#b %#06x %u %ld %hx %lx %llu %+x %.0d" ++ ["% d"]) $ \directive ->
    putStrLn (unwords (directive : [printf ('[' : directive ++ "]") n | n <- [0, 42, -42 :: Int]]))
  forM_ (words "%f %.2f %.0f %9.3f %-9.1f %09.2f %+.1f %e %.2e %.0e %E %g %.3g %12g %G %v") $ \directive ->
    putStrLn (unwords (directive : [printf ('[' : directive ++ "]") x | x <- [0, 2.5, -3.14159, 0.015, 12345678.9, 1 / 0 :: Double]]))
  printf "[%s] [%6s] [%-6s] [%.2s] [%c] [%3c] [%d] [%c] [%05s]\n" "abc" "abc" "abc" "abc" 'x' 'y' 'A' (66 :: Int) "abc"
  printf "[%*d] [%*d] [%.*f]\n" (4 :: Int) (7 :: Int) (-4 :: Int) (7 :: Int) (1 :: Int) (0.25 :: Double)
  printf "%d %x %d %f %hhx\n" (2 ^ 70 :: Integer) (-1 :: Int8) (maxBound :: Word64) (0.1 :: Float) (-1 :: Int)
  putStrLn (unwords [labelled "n" (1 :: Int), labelled "c" 'c', labelled "x" (1.5 :: Double)])
