{-# LANGUAGE NoImplicitPrelude #-}

-- | What every module imports unless it says otherwise.
module Prelude
  ( -- Types
    Bool (..), Char, Double, Either (..), FilePath, Float, Int, Integer, IO, Maybe (..),
    Ordering (..), Rational, ReadS, ShowS, String, Word,
    -- Classes
    Eq (..), Ord (..), Bounded (..), Show (..), Read (readsPrec, readList),
    Enum (succ, pred, toEnum, fromEnum, enumFrom, enumFromThen, enumFromTo, enumFromThenTo),
    Integral (quot, rem, div, mod, quotRem, divMod, toInteger),
    Num (..), Real (..), Fractional (..), Floating (..), RealFrac (..), RealFloat (..),
    Semigroup ((<>)), Monoid (..), Functor (..), Applicative (pure, (<*>), (*>), (<*)), Monad (..),
    MonadFail (..), Traversable (..),
    Foldable (foldMap, foldr, foldl, foldr1, foldl1, null, length, elem, maximum, minimum, sum, product),
    -- Functions
    (&&), (||), not, otherwise, maybe, either, fst, snd, curry, uncurry,
    id, const, (.), flip, ($), ($!), seq, until, asTypeOf, error, errorWithoutStackTrace, undefined,
    subtract, even, odd, gcd, lcm, (^), (^^), fromIntegral, realToFrac,
    (<$>), (=<<), mapM_, sequence_,
    module Lab.Optional.Prelude,
    -- Lists
    map, (++), filter, head, last, tail, init, (!!), reverse, and, or, any, all, concat, concatMap,
    scanl, scanl1, scanr, scanr1, iterate, repeat, replicate, cycle,
    take, drop, takeWhile, dropWhile, span, break, splitAt, notElem, lookup,
    zip, zip3, zipWith, zipWith3, unzip, unzip3, lines, words, unlines, unwords,
    -- Text, input and output
    shows, showChar, showString, showParen, reads, read, readParen, lex,
    putChar, putStr, putStrLn, print, getChar, getLine, getContents, interact, readIO, readLn,
    readFile, writeFile, appendFile, IOError, ioError, userError
  )
where

import Lab.Base
import Lab.Char
import Lab.Derived ()
import Lab.Double ()
import Lab.Enum
import Lab.Eq
import Lab.Error
import Lab.Float ()
import Lab.Floating
import Lab.Foldable
import Lab.Handle
import Lab.IO
import Lab.IOError
import Lab.Lex
import Lab.List
import Lab.Monad
import Lab.Num
import Lab.Optional.Prelude
import Lab.Read
import Lab.Real
import Lab.Show
import Lab.Traversable
import Lab.WideTuples ()
import Lab.Word
