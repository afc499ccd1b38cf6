-- A textbook parser type with Alternative, chainl1 and mutually recursive parser values.
module Main where

import Control.Applicative
import Data.Char

newtype Parser a = Parser { runParser :: String -> [(a, String)] }

instance Functor Parser where
  fmap f p = Parser $ \s -> [(f a, rest) | (a, rest) <- runParser p s]

instance Applicative Parser where
  pure a = Parser $ \s -> [(a, s)]
  pf <*> pa = Parser $ \s -> [(f a, s2) | (f, s1) <- runParser pf s, (a, s2) <- runParser pa s1]

instance Monad Parser where
  p >>= k = Parser $ \s -> concat [runParser (k a) rest | (a, rest) <- runParser p s]

instance Alternative Parser where
  empty = Parser (const [])
  p <|> q = Parser $ \s -> case runParser p s of
    [] -> runParser q s
    results -> results

item :: Parser Char
item = Parser $ \s -> case s of { [] -> []; (c : cs) -> [(c, cs)] }

satisfy :: (Char -> Bool) -> Parser Char
satisfy ok = do
  c <- item
  if ok c then return c else empty

token :: Parser a -> Parser a
token p = p <* many (satisfy isSpace)

symbol :: Char -> Parser Char
symbol = token . satisfy . (==)

natural :: Parser Integer
natural = read <$> token (some (satisfy isDigit))

chainl1, chainr1 :: Parser a -> Parser (a -> a -> a) -> Parser a
p `chainl1` op = p >>= rest
  where rest a = (do f <- op
                     b <- p
                     rest (f a b)) <|> pure a
p `chainr1` op = do
  a <- p
  (op <*> pure a <*> chainr1 p op) <|> pure a

expr, term, power, factor :: Parser Integer
expr = term `chainl1` ((+) <$ symbol '+' <|> (-) <$ symbol '-')
term = power `chainl1` ((*) <$ symbol '*' <|> div <$ symbol '/')
power = factor `chainr1` ((^) <$ symbol '^')
factor = natural <|> symbol '(' *> expr <* symbol ')' <|> negate <$> (symbol '-' *> factor)

calculate :: String -> Either String Integer
calculate s = case runParser expr s of
  [(n, "")] -> Right n
  [(_, rest)] -> Left ("left over: " ++ rest)
  _ -> Left "no parse"

main :: IO ()
main = mapM_ (print . calculate) ["1 + 2 * 3", "(1 + 2) * -3", "2 ^ 3 ^ 4", "100 / 7 - 4 - 3", "4 + ", ")"]
