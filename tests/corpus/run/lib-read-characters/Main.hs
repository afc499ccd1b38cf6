-- Character classes, escapes and read.
module Main where

import Data.Char
import Text.Read (readMaybe)

main :: IO ()
main = do
  let text = ['\0' .. '\300'] ++ "\SO\&H\1234\&5"
      -- These ranges have the same categories in every Unicode version from 12.1 to 16.0.
      stable = ['\0' .. '\1560'] ++ ['\7680' .. '\8380'] ++ ['\8448' .. '\9000']
  print (text, read (show text) == text, map (read . show) text == text) >> mapM_ (putStr . show) text
  print [map (\p -> length (filter p stable)) [isAlpha, isAlphaNum, isSpace, isUpper, isLower, isPrint, isPunctuation, isSymbol]]
  print (map readMaybe ["1", " -2 ", "(3)", "- 4", "0x1F", "1.0", "", "1 2", "+1", "((-1))", "1e2"] :: [Maybe Int], map readMaybe ["1", "1e3", "-1.5E-2", ".5", "5.", "NaN", "-Infinity", "1e999"] :: [Maybe Double])
  print (read "[(1,\"a\",Just (-2)), ( 2 , \"\", Nothing)]" :: [(Int, String, Maybe Int)], read "3 % 6" :: Rational, reads "12 x" :: [(Int, String)], read "()" :: ())
