{-# LANGUAGE NoImplicitPrelude #-}

-- | Characters and text: the ASCII tests, words and lines, and Haskell's escapes.
module Lab.Char where

import Lab.Base
import Lab.Enum
import Lab.Eq
import Lab.Error
import Lab.Foldable
import Lab.List
import Lab.Num
import Lab.Prim
import Lab.Show

{-# INLINE between #-}
between :: Char -> Char -> Char -> Bool
between low high c = primWordLe (ord c - ord low) (ord high - ord low)

isDigit :: Char -> Bool
isDigit c = between '0' '9' c

isOctDigit :: Char -> Bool
isOctDigit c = between '0' '7' c

isHexDigit :: Char -> Bool
isHexDigit c = isDigit c || between 'a' 'f' c || between 'A' 'F' c

-- The numbers are positions in Data.Char.GeneralCategory: letters to 4, numbers from 8, Space 22.
isSpace :: Char -> Bool
isSpace c = c == ' ' || between '\t' '\r' c || (c > '\DEL' && primCharCategory c == 22)

isAlpha :: Char -> Bool
isAlpha c = if c <= '\DEL' then between 'a' 'z' c || between 'A' 'Z' c else primCharCategory c <= 4

isAlphaNum :: Char -> Bool
isAlphaNum c = isAlpha c || isDigit c || (c > '\DEL' && let n = primCharCategory c in 8 <= n && n <= 10)

digitToInt :: Char -> Int
digitToInt c
  | isDigit c = ord c - ord '0'
  | between 'a' 'f' c = ord c - ord 'a' + 10
  | between 'A' 'F' c = ord c - ord 'A' + 10
  | otherwise = notADigit "digitToInt" (show c)

intToDigit :: Int -> Char
intToDigit n
  | n < 0 || n > 15 = notADigit "intToDigit" (show n)
  | n < 10 = primIntToChar (ord '0' + n)
  | otherwise = primIntToChar (ord 'a' + n - 10)

{-# NOINLINE notADigit #-}
notADigit :: String -> String -> a
notADigit function shown = error ("Char." ++ function ++ ": not a digit " ++ shown)

-- | Both fields of the result only select from one pair, so the collector can free a line as it is read.
lines :: String -> [String]
lines [] = []
lines text = line : others
  where
    (line, others) = case break (== '\n') text of (prefix, rest) -> (prefix, lines (drop 1 rest))

unlines :: [String] -> String
unlines rows = concatMap (\row -> row ++ "\n") rows

words :: String -> [String]
words text = case dropWhile isSpace text of
  [] -> []
  start ->
    let (word, others) = case break isSpace start of (prefix, rest) -> (prefix, words rest)
     in word : others

unwords :: [String] -> String
unwords [] = []
unwords (first : others) = first ++ concatMap (\word -> ' ' : word) others

-- | What follows the backslash, for each of the first 32 characters.
controlEscapes :: [String]
controlEscapes =
  words "NUL SOH STX ETX EOT ENQ ACK a b t n v f r SO SI DLE DC1 DC2 DC3 DC4 NAK SYN ETB CAN EM SUB ESC FS GS RS US"

showLitChar :: Char -> ShowS
showLitChar c rest
  | c == '\\' = '\\' : '\\' : rest
  | between ' ' '~' c = c : rest
  | c == '\DEL' = "\\DEL" ++ rest
  | c > '\DEL' = '\\' : shows (ord c) (separatedFrom isDigit)
  | c == '\SO' = "\\SO" ++ separatedFrom (== 'H')
  | otherwise = '\\' : controlEscapes !! ord c ++ rest
  where
    -- The empty escape keeps the next character from being read as part of this one.
    separatedFrom joins = case rest of
      next : _ | joins next -> '\\' : '&' : rest
      _ -> rest

instance Show Char where
  showsPrec _ c rest = if c == '\'' then "'\\''" ++ rest else '\'' : showLitChar c ('\'' : rest)
  showList text rest = '"' : go text
    where
      go [] = '"' : rest
      go (c : cs)
        | c == '"' || c == '\\' = '\\' : c : go cs
        | between ' ' '~' c = c : go cs
        | otherwise = showLitChar c (go cs)
