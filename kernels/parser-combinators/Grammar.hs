{-# LANGUAGE BangPatterns #-}
module Grammar (expression) where

import Data.Char (isDigit, ord)
import Parser (Parsing (..))

expression :: Parsing p => p Int
expression = chain '+' (+) (chain '*' (*) factor)

factor :: Parsing p => p Int
factor = (digit >>= number) `orElse` bracketed
  where
    bracketed = do
      _ <- satisfy (== '(')
      value <- expression
      _ <- satisfy (== ')')
      pure value

digit :: Parsing p => p Int
digit = fmap (\c -> ord c - ord '0') (satisfy isDigit)

-- | The rest of a number, given the value of its digits so far.
number :: Parsing p => Int -> p Int
number !value = (digit >>= \d -> number (value * 10 + d)) `orElse` pure value

-- | Operands with a symbol between them, combined from the left.
chain :: Parsing p => Char -> (Int -> Int -> Int) -> p Int -> p Int
chain symbol combine operand = operand >>= more
  where
    more !left =
      (satisfy (== symbol) >> operand >>= \right -> more (combine left right))
        `orElse` pure left
