{-# LANGUAGE NoImplicitPrelude #-}

-- | The parser type beneath "Text.ParserCombinators.ReadP" and the method @readPrec@.
module Lab.ReadP where

import Lab.Base
import Lab.Eq
import Lab.Foldable
import Lab.List
import Lab.Monad
import Lab.Num

-- | The number of characters consumed, and the rest.
data Input = Input !Int String

-- | Takes a continuation, and gives every parse, ordered by the number of characters consumed.
newtype ReadP a = ReadP (forall r. (a -> Input -> [(r, Input)]) -> Input -> [(r, Input)])

runReadP :: ReadP a -> (a -> Input -> [(r, Input)]) -> Input -> [(r, Input)]
runReadP (ReadP parser) continue input = parser continue input

listParses :: ReadP a -> Input -> [(a, Input)]
listParses parser input = runReadP parser (\x rest -> [(x, rest)]) input

mergeParses :: [(r, Input)] -> [(r, Input)] -> [(r, Input)]
mergeParses left@(x@(_, Input i _) : xs) right@(y@(_, Input j _) : ys)
  | i <= j = x : mergeParses xs right
  | otherwise = y : mergeParses left ys
mergeParses [] right = right
mergeParses left [] = left

-- | The parser whose parses a function lists.
fromParses :: (Input -> [(a, Input)]) -> ReadP a
fromParses parse = ReadP (\continue input -> foldr (\(x, rest) -> mergeParses (continue x rest)) [] (parse input))

readP_to_S :: ReadP a -> String -> [(a, String)]
readP_to_S parser text = map (\(x, Input _ rest) -> (x, rest)) (listParses parser (Input 0 text))

readS_to_P :: (String -> [(a, String)]) -> ReadP a
readS_to_P parse = fromParses (\(Input offset text) ->
  map (\(x, rest) -> (x, Input (offset + length text - length rest) rest)) (parse text))

instance Functor ReadP where
  fmap f parser = ReadP (\continue input -> runReadP parser (\x rest -> continue (f x) rest) input)

instance Applicative ReadP where
  pure x = ReadP (\continue input -> continue x input)
  mf <*> parser = mf >>= \f -> fmap f parser

instance Monad ReadP where
  parser >>= f = ReadP (\continue input -> runReadP parser (\x rest -> runReadP (f x) continue rest) input)

instance MonadFail ReadP where
  fail _ = empty

instance Alternative ReadP where
  empty = ReadP (\_ _ -> [])
  left <|> right = ReadP (\continue input -> mergeParses (runReadP left continue input) (runReadP right continue input))
  some item = item >>= \x -> fmap (x :) (many item)
  many item = go []
    where
      go seen = (item >>= \x -> go (x : seen)) <|> pure (reverse seen)

instance MonadPlus ReadP
