{-# LANGUAGE NoImplicitPrelude #-}

-- | Splits the next Haskell token off a string, for 'read'.
module Lab.Lex (ReadS, lex, lexLitChar, readLitChar, stringBody, numeral, valueInBase) where

import Lab.Base
import Lab.Char
import Lab.Enum
import Lab.Eq
import Lab.Foldable
import Lab.List
import Lab.Monad
import Lab.Num
import Lab.Real

type ReadS a = String -> [(a, String)]

lex :: ReadS String
lex input = case dropWhile isSpace input of
  [] -> [("", "")]
  text@(c : rest)
    | c == '"' -> map (\((_, size), _) -> splitAt (size + 1) text) (measuredString rest)
    | c == '\'' -> measuredChar rest >>= \((_, size), after) ->
        if take 1 after == "'" then [splitAt (size + 2) text] else []
    | c `elem` ",;()[]{}`" -> [([c], rest)]
    | isOperator c -> [span isOperator text]
    | isAlpha c || c == '_' -> [span (\x -> isAlphaNum x || x == '_' || x == '\'') text]
    | isDigit c -> [lexNumber text]
    | otherwise -> []

isOperator :: Char -> Bool
isOperator c = c `elem` "!#$%&*+./<=>?@\\^|-~:"

-- | The base that a letter announces, and the test for its digits.
baseOf :: Char -> Maybe (Integer, Char -> Bool)
baseOf c
  | c == 'x' || c == 'X' = Just (16, isHexDigit)
  | c == 'o' || c == 'O' = Just (8, isOctDigit)
  | otherwise = Nothing

lexNumber :: String -> (String, String)
lexNumber ('0' : letter : text@(d : _))
  | Just (_, valid) <- baseOf letter, valid d = digitsAfter valid ['0', letter] text
lexNumber text = power (fraction (span isDigit text))
  where
    fraction (seen, '.' : rest@(d : _)) | isDigit d = digitsAfter isDigit (seen ++ ".") rest
    fraction split = split
    power (seen, e : rest@(d : _)) | e `elem` "eE", isDigit d = digitsAfter isDigit (seen ++ [e]) rest
    power (seen, e : sign : rest@(d : _))
      | e `elem` "eE", sign `elem` "+-", isDigit d = digitsAfter isDigit (seen ++ [e, sign]) rest
    power split = split

digitsAfter :: (Char -> Bool) -> String -> String -> (String, String)
digitsAfter valid seen text = case span valid text of (ds, rest) -> (seen ++ ds, rest)

valueInBase :: Integer -> String -> Integer
valueInBase base ds = foldl' (\total d -> total * base + toInteger (digitToInt d)) 0 ds

-- | The value of a token that is a number: an integer, or digits and a power of ten.
numeral :: String -> Maybe (Either Integer (Integer, Integer))
numeral ('0' : letter : ds) | Just (base, _) <- baseOf letter = Just (Left (valueInBase base ds))
numeral token = case span isDigit token of
  ([], _) -> Nothing
  (whole, []) -> Just (Left (valueInBase 10 whole))
  (whole, '.' : rest) -> case span isDigit rest of (fraction, suffix) -> scaled whole fraction suffix
  (whole, suffix) -> scaled whole "" suffix
  where
    scaled whole fraction suffix =
      Just (Right (valueInBase 10 (whole ++ fraction), power (drop 1 suffix) - toInteger (length fraction)))
    power ('-' : ds) = negate (valueInBase 10 ds)
    power ds = valueInBase 10 (filter isDigit ds)

readLitChar :: ReadS Char
readLitChar text = map (\((c, _), rest) -> (c, skipEmptyEscapes rest)) (measuredChar text)

lexLitChar :: ReadS String
lexLitChar text = map (\((_, size), rest) -> (take size text, skipEmptyEscapes rest)) (measuredChar text)

skipEmptyEscapes :: String -> String
skipEmptyEscapes ('\\' : '&' : rest) = skipEmptyEscapes rest
skipEmptyEscapes text = text

-- | A string's characters, from after its opening quote.
stringBody :: ReadS String
stringBody text = map (\((cs, _), rest) -> (cs, rest)) (measuredString text)

-- | One character, perhaps escaped, and how much of the input it takes.
measuredChar :: ReadS (Char, Int)
measuredChar [] = []
measuredChar ('\\' : text) = map (\(c, size) -> ((c, size + 1), drop size text)) (escape text)
measuredChar (c : rest) = [((c, 1), rest)]

escape :: String -> [(Char, Int)]
escape [] = []
escape text@(c : rest)
  | c `elem` "\\\"'" = [(c, 1)]
  | isDigit c = numbered 10 0 (takeWhile isDigit text)
  | Just (base, valid) <- baseOf c = numbered base 1 (takeWhile valid rest)
  | c == '^' = map (\key -> (chr (ord key - ord '@'), 2)) (filter (between '@' '_') (take 1 rest))
  | otherwise = take 1 (map (\(name, code) -> (code, length name)) (filter starts named))
  where
    starts (name, _) = name == take (length name) text
    named =
      zip controlEscapes (enumFromTo '\0' '\US')
        ++ zip (words "BEL BS HT LF VT FF CR SP DEL") "\a\b\t\n\v\f\r \DEL"
    numbered base prefix ds
      | null ds || valueInBase base ds > 0x10FFFF = []
      | otherwise = [(chr (fromInteger (valueInBase base ds)), prefix + length ds)]

measuredString :: ReadS (String, Int)
measuredString input = go [] 1 input
  where
    go :: String -> Int -> ReadS (String, Int)
    go seen !size ('"' : rest) = [((reverse seen, size), rest)]
    go seen !size ('\\' : '&' : rest) = go seen (size + 2) rest
    go seen !size text = case measuredChar text of
      ((c, width), rest) : _ -> go (c : seen) (size + width) rest
      [] -> []
