-- | Parsers that know the precedence of their context, for @readPrec@.
module Text.ParserCombinators.ReadPrec
  ( ReadPrec, Prec, minPrec, lift, prec, step, reset, get, look, (+++), (<++), pfail, choice,
    readPrec_to_P, readP_to_Prec, readPrec_to_S, readS_to_Prec
  )
where

import Control.Applicative
import Control.Monad
import Lab.Read
import Text.ParserCombinators.ReadP (ReadP)
import qualified Text.ParserCombinators.ReadP as ReadP

infixr 5 +++, <++

type Prec = Int

minPrec :: Prec
minPrec = 0

readPrec_to_P :: ReadPrec a -> Int -> ReadP a
readPrec_to_P (ReadPrec parser) precedence = parser precedence

readP_to_Prec :: (Int -> ReadP a) -> ReadPrec a
readP_to_Prec parser = ReadPrec parser

readPrec_to_S :: ReadPrec a -> Int -> ReadS a
readPrec_to_S parser precedence = ReadP.readP_to_S (readPrec_to_P parser precedence)

readS_to_Prec :: (Int -> ReadS a) -> ReadPrec a
readS_to_Prec parse = ReadPrec (ReadP.readS_to_P . parse)

lift :: ReadP a -> ReadPrec a
lift parser = ReadPrec (\_ -> parser)

-- | Fails in a context that binds more tightly than @level@.
prec :: Prec -> ReadPrec a -> ReadPrec a
prec level parser = ReadPrec (\context -> guard (context <= level) >> readPrec_to_P parser level)

step, reset :: ReadPrec a -> ReadPrec a
step parser = ReadPrec (\context -> readPrec_to_P parser (context + 1))
reset parser = ReadPrec (\_ -> readPrec_to_P parser minPrec)

get :: ReadPrec Char
get = lift ReadP.get

look :: ReadPrec String
look = lift ReadP.look

(+++), (<++) :: ReadPrec a -> ReadPrec a -> ReadPrec a
ReadPrec left +++ ReadPrec right = ReadPrec (\context -> left context ReadP.+++ right context)
ReadPrec left <++ ReadPrec right = ReadPrec (\context -> left context ReadP.<++ right context)

pfail :: ReadPrec a
pfail = lift ReadP.pfail

choice :: [ReadPrec a] -> ReadPrec a
choice parsers = msum parsers

instance Functor ReadPrec where
  fmap f parser = liftM f parser

instance Applicative ReadPrec where
  pure x = lift (pure x)
  mf <*> parser = ap mf parser

instance Monad ReadPrec where
  ReadPrec parser >>= f = ReadPrec (\context -> parser context >>= \x -> readPrec_to_P (f x) context)

instance MonadFail ReadPrec where
  fail _ = pfail

instance Alternative ReadPrec where
  empty = pfail
  left <|> right = left +++ right

instance MonadPlus ReadPrec
