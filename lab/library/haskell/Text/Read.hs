-- | Parsing values, with failure as a result.
module Text.Read
  ( Read (..), ReadS, reads, read, readParen, lex, readMaybe, readEither,
    Lexeme (..), lexP, parens, readListDefault, readListPrecDefault, module Text.ParserCombinators.ReadPrec
  )
where

import Data.Char
import Lab.Read
import Text.ParserCombinators.ReadPrec

data Lexeme = Char Char | String String | Punc String | Ident String | Symbol String | Number Number | EOF
  deriving (Eq, Show)

-- | A numeral as it was written.
newtype Number = Numeral String
  deriving (Eq, Show)

lexP :: ReadPrec Lexeme
lexP = classify <$> readS_to_Prec (\_ -> lex)
  where
    classify "" = EOF
    classify token@(first : _)
      | first == '\'' = Char (read token)
      | first == '"' = String (read token)
      | isDigit first = Number (Numeral token)
      | isAlpha first || first == '_' = Ident token
      | token `elem` words ", ; ( ) [ ] { } ` .. :: = \\ | <- -> @ ~ =>" = Punc token
      | otherwise = Symbol token

-- | Allows any number of parentheses around a value.
parens :: ReadPrec a -> ReadPrec a
parens parser = parser +++ (punctuation "(" >>= \_ -> reset (parens parser) <* punctuation ")")
  where
    punctuation token = readS_to_Prec (\_ text -> [((), rest) | rest <- expect token text])

readListDefault :: Read a => ReadS [a]
readListDefault text = readPrec_to_S readListPrec minPrec text

readListPrecDefault :: Read a => ReadPrec [a]
readListPrecDefault = readS_to_Prec (\_ -> readBracketed reads)
