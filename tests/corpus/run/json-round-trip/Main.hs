-- A JSON reader in StateT over Maybe, a printer, and classes that convert to and from it.
{-# LANGUAGE FlexibleInstances, LambdaCase #-}
module Main where

import Control.Applicative
import Control.Monad.State
import Data.Char (isDigit, isSpace)
import Data.List (intercalate)
import qualified Data.Map as Map

data Json = Null | Bool Bool | Number Int | String String | Array [Json] | Object (Map.Map String Json)
  deriving (Eq, Show)

type Parser = StateT String Maybe

next :: (Char -> Bool) -> Parser Char
next ok = get >>= \case
  c : cs | ok c -> c <$ put cs
  _ -> empty

word :: String -> Parser String
word w = traverse (next . (==)) w <* modify (dropWhile isSpace)

commas :: Parser a -> Parser [a]
commas p = liftA2 (:) p (many (word "," *> p)) <|> pure []

json :: Parser Json
json = Null <$ word "null"
   <|> Bool True <$ word "true"
   <|> Bool False <$ word "false"
   <|> Number <$> number
   <|> String <$> text
   <|> Array <$> (word "[" *> commas json <* word "]")
   <|> Object . Map.fromList <$> (word "{" *> commas pair <* word "}")
  where
    number = do
      sign <- optional (next (== '-'))
      digits <- some (next isDigit) <* word ""
      return (maybe id (const negate) sign (read digits))
    text = next (== '"') *> many (next (/= '"')) <* word "\""
    pair = (,) <$> text <* word ":" <*> json

render :: Json -> String
render = \case
  Null -> "null"
  Bool b -> if b then "true" else "false"
  Number n -> show n
  String s -> show s
  Array xs -> "[" ++ intercalate "," (map render xs) ++ "]"
  Object m -> "{" ++ intercalate "," [show k ++ ":" ++ render v | (k, v) <- Map.toList m] ++ "}"

class ToJson a where toJson :: a -> Json
instance ToJson Int where toJson = Number
instance ToJson Bool where toJson = Bool
instance {-# OVERLAPPING #-} ToJson String where toJson = String
instance ToJson a => ToJson [a] where toJson = Array . map toJson
instance ToJson a => ToJson (Maybe a) where toJson = maybe Null toJson
instance (ToJson a, ToJson b) => ToJson (a, b) where toJson (a, b) = Array [toJson a, toJson b]

main :: IO ()
main = do
  let source = "{\"b\": [1, -20, true, null], \"a\": {\"x\": \"y z\"}, \"c\": []}"
  Just value <- return (evalStateT json source)
  print value
  putStrLn (render value)
  print (evalStateT json (render value) == Just value, runStateT json "[1,")
  putStrLn (render (toJson [("one", Just (1 :: Int)), ("none", Nothing)]))
