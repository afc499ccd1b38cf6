module Parser (Parsing (..), Parser, parse) where

class Monad p => Parsing p where
  satisfy :: (Char -> Bool) -> p Char
  orElse :: p a -> p a -> p a

data Result a = Failed | Parsed !a String

newtype Parser a = Parser {run :: String -> Result a}

instance Functor Parser where
  fmap f parser = parser >>= \x -> pure (f x)

instance Applicative Parser where
  pure x = Parser (Parsed x)
  function <*> parser = function >>= \f -> fmap f parser

instance Monad Parser where
  parser >>= next = Parser $ \input -> case run parser input of
    Failed -> Failed
    Parsed x rest -> run (next x) rest

instance Parsing Parser where
  satisfy wanted = Parser $ \input -> case input of
    c : rest | wanted c -> Parsed c rest
    _ -> Failed
  orElse first second = Parser $ \input -> case run first input of
    Failed -> run second input
    parsed -> parsed

parse :: Parser a -> String -> Maybe a
parse parser input = case run parser input of
  Parsed x [] -> Just x
  _ -> Nothing
