{-# LANGUAGE NoImplicitPrelude #-}

-- | The class Read, with its instances for the Prelude's types.
module Lab.Read
  ( Read (..), ReadPrec (..), reads, read, readMaybe, readEither, readParen, expect,
    readFractional, readIntegral, readApplied, readBracketed
  )
where

import Lab.Base
import Lab.Char
import Lab.Double ()
import Lab.Eq
import Lab.Error
import Lab.Float ()
import Lab.Foldable
import Lab.Lex
import Lab.List
import Lab.Monad
import Lab.Num
import Lab.ReadP
import Lab.Real

class Read a where
  readsPrec :: Int -> ReadS a
  readList :: ReadS [a]
  readPrec :: ReadPrec a
  readListPrec :: ReadPrec [a]
  readsPrec precedence text = case readPrec of ReadPrec parser -> readP_to_S (parser precedence) text
  readList text = readBracketed reads text
  readPrec = ReadPrec (\precedence -> readS_to_P (readsPrec precedence))
  readListPrec = ReadPrec (\_ -> readS_to_P readList)

-- | A parser that is given the precedence of its context.
newtype ReadPrec a = ReadPrec (Int -> ReadP a)

reads :: Read a => ReadS a
reads text = readsPrec 0 text

readEither :: Read a => String -> Either String a
readEither text = case [x | (x, rest) <- reads text, all isSpace rest] of
  [x] -> Right x
  [] -> Left "Prelude.read: no parse"
  _ -> Left "Prelude.read: ambiguous parse"

readMaybe :: Read a => String -> Maybe a
readMaybe text = either (\_ -> Nothing) Just (readEither text)

read :: Read a => String -> a
read text = either error id (readEither text)

-- | What follows the token, if the text starts with it.
expect :: String -> String -> [String]
expect token text = [rest | (found, rest) <- lex text, found == token]

readParen :: Bool -> ReadS a -> ReadS a
readParen required inner text = if required then enclosed else inner text ++ enclosed
  where
    enclosed =
      [(x, rest) | open <- expect "(" text, (x, close) <- readParen False inner open, rest <- expect ")" close]

{-# NOINLINE readBracketed #-}
readBracketed :: ReadS a -> ReadS [a]
readBracketed item = readParen False (\text -> expect "[" text >>= \open -> close [] open ++ items [] open)
  where
    close seen text = [(reverse seen, rest) | rest <- expect "]" text]
    items seen text = item text >>= \(x, rest) -> case expect "," rest of
      [] -> close (x : seen) rest
      more : _ -> items (x : seen) more

-- | A value that is a single token.
readToken :: (String -> [a]) -> ReadS a
readToken value = readParen False (\text -> [(x, rest) | (token, rest) <- lex text, x <- value token])

readNamed :: [(String, a)] -> ReadS a
readNamed table = readToken (\token -> toList (lookup token table))

-- | A constructor or function applied to one argument.
readApplied :: Read a => Int -> String -> (a -> b) -> ReadS b
readApplied precedence name make =
  readParen (precedence > 10) (\text -> [(make x, rest) | after <- expect name text, (x, rest) <- readsPrec 11 after])

readNumber :: Num a => (String -> [a]) -> Int -> ReadS a
readNumber value precedence input = readToken value input ++ readParen (precedence > 6) negative input
  where
    negative text = [(negate x, rest) | after <- expect "-" text, (token, rest) <- lex after, x <- value token]

-- | The value of a token as a floating-point number.
readFractional :: Fractional a => String -> [a]
readFractional "NaN" = [0 / 0]
readFractional "Infinity" = [1 / 0]
readFractional token = case numeral token of
  Nothing -> []
  Just (Left n) -> [fromRational (n :% 1)]
  -- Beyond these powers of ten every format gives zero or infinity.
  Just (Right (n, power)) -> [fromRational ((n :% 1) * 10 ^^ max (-400 - toInteger (length token)) (min 400 power))]

readIntegral :: Num a => Int -> ReadS a
readIntegral precedence text = [(fromInteger n, rest) | (n, rest) <- readsPrec precedence text]

instance Read Integer where
  readsPrec precedence = readNumber (\token -> [n | Just (Left n) <- [numeral token]]) precedence

instance Read Int where
  readsPrec precedence = readIntegral precedence

instance Read Double where
  readsPrec precedence = readNumber readFractional precedence

instance Read Float where
  readsPrec precedence = readNumber readFractional precedence

instance (Integral a, Read a) => Read (Ratio a) where
  readsPrec precedence = readParen (precedence > 7) (\text ->
    [(n % d, rest) | (n, sign) <- readsPrec 8 text, after <- expect "%" sign, (d, rest) <- readsPrec 8 after])

instance Read Char where
  readsPrec _ = readToken (\token -> [c | '\'' : body <- [token], (c, _) <- readLitChar body])
  readList text =
    readToken (\token -> [cs | '"' : body <- [token], (cs, _) <- stringBody body]) text ++ readBracketed reads text

instance Read a => Read [a] where
  readsPrec _ text = readList text

instance Read Bool where
  readsPrec _ = readNamed [("False", False), ("True", True)]

instance Read Ordering where
  readsPrec _ = readNamed [("LT", LT), ("EQ", EQ), ("GT", GT)]

instance Read a => Read (Maybe a) where
  readsPrec precedence text = readNamed [("Nothing", Nothing)] text ++ readApplied precedence "Just" Just text

instance (Read a, Read b) => Read (Either a b) where
  readsPrec precedence text = readApplied precedence "Left" Left text ++ readApplied precedence "Right" Right text

-- | Adds a tuple's next component, which follows the token.
component :: Read a => String -> [(a -> b, String)] -> [(b, String)]
component token partial =
  [(make x, rest) | (make, text) <- partial, after <- expect token text, (x, rest) <- reads after]

readTuple :: ReadS a -> ReadS a
readTuple unclosed = readParen False (\text -> [(x, rest) | (x, close) <- unclosed text, rest <- expect ")" close])

instance Read () where
  readsPrec _ = readTuple (\text -> [((), rest) | rest <- expect "(" text])

instance (Read a, Read b) => Read (a, b) where
  readsPrec _ = readTuple (\text -> component "," (component "(" [((,), text)]))

instance (Read a, Read b, Read c) => Read (a, b, c) where
  readsPrec _ = readTuple (\text -> component "," (component "," (component "(" [((,,), text)])))

instance (Read a, Read b, Read c, Read d) => Read (a, b, c, d) where
  readsPrec _ = readTuple (fourComponents (,,,))

fourComponents :: (Read a, Read b, Read c, Read d) => (a -> b -> c -> d -> r) -> ReadS r
fourComponents make text = component "," (component "," (component "," (component "(" [(make, text)])))

instance (Read a, Read b, Read c, Read d, Read e) => Read (a, b, c, d, e) where
  readsPrec _ = readTuple (\text -> component "," $ fourComponents (,,,,) text)

instance (Read a, Read b, Read c, Read d, Read e, Read f) => Read (a, b, c, d, e, f) where
  readsPrec _ = readTuple (\text -> component "," $ component "," $ fourComponents (,,,,,) text)

instance (Read a, Read b, Read c, Read d, Read e, Read f, Read g) => Read (a, b, c, d, e, f, g) where
  readsPrec _ = readTuple (\text -> component "," $ component "," $ component "," $ fourComponents (,,,,,,) text)

instance Read a => Read (NonEmpty a) where
  readsPrec precedence = readParen (precedence > 5) (\text ->
    [(x :| xs, rest) | (x, operator) <- readsPrec 6 text, after <- expect ":|" operator, (xs, rest) <- readsPrec 6 after])
