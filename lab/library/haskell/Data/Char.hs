-- | Unicode characters.
module Data.Char
  ( Char, GeneralCategory (..), generalCategory,
    isControl, isSpace, isLower, isUpper, isAlpha, isLetter, isAlphaNum, isPrint, isDigit, isOctDigit,
    isHexDigit, isMark, isNumber, isPunctuation, isSymbol, isSeparator,
    isAscii, isLatin1, isAsciiUpper, isAsciiLower,
    toUpper, toLower, toTitle, digitToInt, intToDigit, ord, chr, showLitChar, lexLitChar, readLitChar
  )
where

import Lab.Char
import Lab.Enum
import Lab.Ix
import Lab.Lex
import Lab.Prim

data GeneralCategory
  = UppercaseLetter | LowercaseLetter | TitlecaseLetter | ModifierLetter | OtherLetter
  | NonSpacingMark | SpacingCombiningMark | EnclosingMark
  | DecimalNumber | LetterNumber | OtherNumber
  | ConnectorPunctuation | DashPunctuation | OpenPunctuation | ClosePunctuation
  | InitialQuote | FinalQuote | OtherPunctuation
  | MathSymbol | CurrencySymbol | ModifierSymbol | OtherSymbol
  | Space | LineSeparator | ParagraphSeparator
  | Control | Format | Surrogate | PrivateUse | NotAssigned
  deriving (Eq, Ord, Show, Read, Enum, Bounded, Ix)

generalCategory :: Char -> GeneralCategory
generalCategory c = toEnum (primCharCategory c)

{-# INLINE within #-}
within :: GeneralCategory -> GeneralCategory -> Char -> Bool
within first final c = let n = primCharCategory c in fromEnum first <= n && n <= fromEnum final

isAscii, isLatin1, isAsciiUpper, isAsciiLower :: Char -> Bool
isAscii c = c <= '\DEL'
isLatin1 c = c <= '\255'
isAsciiUpper c = between 'A' 'Z' c
isAsciiLower c = between 'a' 'z' c

isUpper, isLower, isLetter :: Char -> Bool
isUpper c
  | isAscii c = isAsciiUpper c
  | otherwise = within UppercaseLetter UppercaseLetter c || within TitlecaseLetter TitlecaseLetter c
isLower c = if isAscii c then isAsciiLower c else within LowercaseLetter LowercaseLetter c
isLetter c = isAlpha c

isControl, isPrint, isMark, isNumber, isPunctuation, isSymbol, isSeparator :: Char -> Bool
isControl c = within Control Control c
isPrint c = within UppercaseLetter Space c
isMark c = within NonSpacingMark EnclosingMark c
isNumber c = within DecimalNumber OtherNumber c
isPunctuation c = within ConnectorPunctuation OtherPunctuation c
isSymbol c = within MathSymbol OtherSymbol c
isSeparator c = within Space ParagraphSeparator c

toUpper, toLower, toTitle :: Char -> Char
toUpper c
  | isAsciiLower c = primIntToChar (ord c - 32)
  | isAscii c = c
  | otherwise = primCharToUpper c
toLower c
  | isAsciiUpper c = primIntToChar (ord c + 32)
  | isAscii c = c
  | otherwise = primCharToLower c
toTitle c = primCharToTitle c
