-- | Reading numbers from the start of a text.
module Data.Text.Read (Reader, decimal, hexadecimal, signed, rational, double) where

import Data.Char
import Data.Text (Text)
import qualified Data.Text as Text
import Lab.Read (readFractional)
import Lab.Text.Lines (readDigits, readSigned)

type Reader a = Text -> Either String (a, Text)

{-# INLINE decimal #-}
decimal, hexadecimal :: Integral a => Reader a
decimal text = maybe (Left "input does not start with a digit") Right (readDigits 1 text)
hexadecimal text = case Text.span isHexDigit (if hasPrefix then Text.drop 2 text else text) of
  (digits, rest)
    | Text.null digits -> Left "input does not start with a hexadecimal digit"
    | otherwise -> Right (Text.foldl' (\n c -> 16 * n + fromIntegral (digitToInt c)) 0 digits, rest)
  where
    hasPrefix = Text.unpack (Text.take 2 text) `elem` ["0x", "0X"]

{-# INLINE signed #-}
signed :: Num a => Reader a -> Reader a
signed reader text = case Text.uncons text of
  Just ('-', rest) -> fmap (\(x, later) -> (negate x, later)) (reader rest)
  Just ('+', rest) -> reader rest
  _ -> reader text

rational :: Fractional a => Reader a
rational = signed (\text -> decimal text >>= \(whole, afterWhole) ->
  let (fraction, afterFraction) = case Text.uncons afterWhole of
        Just ('.', rest) | Text.any isDigit (Text.take 1 rest) -> Text.span isDigit rest
        _ -> (Text.empty, afterWhole)
      (power, end) = case Text.uncons afterFraction of
        Just (letter, rest) | toLower letter == 'e', Just parsed <- readSigned rest -> parsed
        _ -> (0 :: Integer, afterFraction)
      numeral = show (whole :: Integer) ++ '.' : Text.unpack fraction ++ "0e" ++ show power
   in Right (head (readFractional numeral), end))

double :: Reader Double
double text = rational text
