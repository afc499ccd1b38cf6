-- | The functions on packed strings of characters. The public modules choose from them.
module Lab.Variant.Lines where

import Data.Char (isDigit, isSpace, ord)
import qualified Data.Char as Char
import Data.Int
import qualified Data.List as List
import Lab.Variant.Common
import Prelude (Bool (..), Char, Eq (..), Int, Integer, Maybe (..), Num (..), Ord (..), div, fromIntegral, otherwise, (<>))

lines, words :: Packed -> [Packed]
lines string
  | null string = []
  | otherwise = case break (== '\n') string of (line, rest) -> line : lines (drop 1 rest)
words string = case stripStart string of
  start
    | null start -> []
    | otherwise -> case break isSpace start of (word, rest) -> word : words rest

unlines, unwords :: [Packed] -> Packed
unlines rows = let newline = singleton '\n' in concat (List.concatMap (\row -> [row, newline]) rows)
unwords parts = intercalate (singleton ' ') parts

strip, stripStart, stripEnd, toUpper, toLower, toCaseFold :: Packed -> Packed
strip string = stripEnd (stripStart string)
stripStart string = dropWhile isSpace string
stripEnd string = dropWhileEnd isSpace string
toUpper string = map Char.toUpper (replace (singleton '\223') (pack "SS") string)
toLower string = map Char.toLower string
toCaseFold string = toLower (toUpper string)

dropAround :: (Char -> Bool) -> Packed -> Packed
dropAround test string = dropWhileEnd test (dropWhile test string)

breakOn, breakOnEnd :: Packed -> Packed -> (Packed, Packed)
breakOn needle string = if null needle then emptyError "breakOn" else breakSubstring needle string
breakOnEnd needle string = case breakOn (reverse needle) (reverse string) of (back, front) -> (reverse front, reverse back)

splitOn :: Packed -> Packed -> [Packed]
splitOn separator string
  | null separator = emptyError "splitOn"
  | otherwise = case breakSubstring separator string of
      (part, rest) -> part : case stripPrefix separator rest of
        Just later -> splitOn separator later
        Nothing -> []

replace :: Packed -> Packed -> Packed -> Packed
replace needle replacement string = intercalate replacement (splitOn needle string)

chunksOf :: Count -> Packed -> [Packed]
chunksOf n string = case splitAt n string of (chunk, rest) -> if null chunk then [] else chunk : chunksOf n rest

justifyLeft, justifyRight, center :: Count -> Char -> Packed -> Packed
justifyLeft width filler string = string <> replicate (width - length string) filler
justifyRight width filler string = replicate (width - length string) filler <> string
center width filler string = justifyRight width filler (string <> replicate ((width - length string) `div` 2) filler)

-- | An optional sign and decimal digits.
{-# INLINE readSigned #-}
readSigned :: Num a => Packed -> Maybe (a, Packed)
readSigned string = case uncons string of
  Just ('-', rest) -> readDigits (-1) rest
  Just ('+', rest) -> readDigits 1 rest
  _ -> readDigits 1 string

{-# INLINE readDigits #-}
readDigits :: Num a => a -> Packed -> Maybe (a, Packed)
readDigits sign string = case span isDigit string of
  (digits, rest)
    | null digits -> Nothing
    | otherwise -> let !value = sign * foldl' (\n c -> 10 * n + fromIntegral (ord c - 48)) 0 digits in Just (value, rest)

readInt :: Packed -> Maybe (Int, Packed)
readInt string = readSigned string

readInteger :: Packed -> Maybe (Integer, Packed)
readInteger string = readSigned string
