-- | Parser combinators that explore every alternative.
module Text.ParserCombinators.ReadP
  ( ReadP, ReadS, readP_to_S, readS_to_P, get, look, (+++), (<++), gather, pfail, eof, satisfy, char, string,
    munch, munch1, skipSpaces, choice, count, between, option, optional, many, many1, skipMany, skipMany1,
    sepBy, sepBy1, endBy, endBy1, chainr, chainl, chainl1, chainr1, manyTill
  )
where

import Control.Applicative (empty, (<|>))
import qualified Control.Applicative as Applicative
import Control.Monad
import Data.Char (isSpace)
import Lab.ReadP

infixr 5 +++, <++

get :: ReadP Char
get = satisfy (\_ -> True)

satisfy :: (Char -> Bool) -> ReadP Char
satisfy test = ReadP (\continue (Input offset text) -> case text of
  c : rest | test c -> continue c (Input (offset + 1) rest)
  _ -> [])

look :: ReadP String
look = ReadP (\continue input@(Input _ text) -> continue text input)

pfail :: ReadP a
pfail = empty

-- | @<++@ tries its right operand only if the left one has no parse.
(+++), (<++) :: ReadP a -> ReadP a -> ReadP a
left +++ right = left <|> right
left <++ right = fromParses (\input -> case listParses left input of
  [] -> listParses right input
  parses -> parses)

gather :: ReadP a -> ReadP (String, a)
gather parser = ReadP (\continue input@(Input start text) ->
  runReadP parser (\x rest@(Input end _) -> continue (take (end - start) text, x) rest) input)

eof :: ReadP ()
eof = look >>= \text -> guard (null text)

char :: Char -> ReadP Char
char c = satisfy (== c)

string :: String -> ReadP String
string text = text <$ mapM_ char text

munch, munch1 :: (Char -> Bool) -> ReadP String
munch test = ReadP (\continue (Input offset text) -> case span test text of
  (matched, rest) -> continue matched (Input (offset + length matched) rest))
munch1 test = mfilter (not . null) (munch test)

skipSpaces :: ReadP ()
skipSpaces = void (munch isSpace)

choice :: [ReadP a] -> ReadP a
choice parsers = msum parsers

count :: Int -> ReadP a -> ReadP [a]
count n item = replicateM n item

between :: ReadP open -> ReadP close -> ReadP a -> ReadP a
between open close item = open *> item <* close

option :: a -> ReadP a -> ReadP a
option fallback item = item +++ pure fallback

optional, skipMany, skipMany1 :: ReadP a -> ReadP ()
optional item = option () (void item)
skipMany item = void (many item)
skipMany1 item = void (many1 item)

many, many1 :: ReadP a -> ReadP [a]
many item = Applicative.many item
many1 item = Applicative.some item

sepBy, sepBy1, endBy, endBy1 :: ReadP a -> ReadP separator -> ReadP [a]
sepBy item separator = option [] (sepBy1 item separator)
sepBy1 item separator = liftM2 (:) item (many (separator *> item))
endBy item separator = many (item <* separator)
endBy1 item separator = many1 (item <* separator)

chainl, chainr :: ReadP a -> ReadP (a -> a -> a) -> a -> ReadP a
chainl operand operator fallback = option fallback (chainl1 operand operator)
chainr operand operator fallback = option fallback (chainr1 operand operator)

chainl1, chainr1 :: ReadP a -> ReadP (a -> a -> a) -> ReadP a
chainl1 operand operator = operand >>= extend
  where
    extend left = option left (operator >>= \f -> operand >>= \right -> extend (f left right))
chainr1 operand operator = operand >>= \left -> option left (operator >>= \f -> f left <$> chainr1 operand operator)

manyTill :: ReadP a -> ReadP end -> ReadP [a]
manyTill item end = go []
  where
    go seen = (end >> pure (reverse seen)) <++ (item >>= \x -> go (x : seen))
