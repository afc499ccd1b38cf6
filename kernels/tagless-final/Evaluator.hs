module Evaluator (Evaluator (..)) where

import Language (Language (..))

newtype Evaluator a = Evaluator {evaluate :: Int -> a}

binary :: (Int -> Int -> a) -> Evaluator Int -> Evaluator Int -> Evaluator a
binary operator left right = Evaluator $ \x -> (operator $! evaluate left x) $! evaluate right x

instance Language Evaluator where
  int k = Evaluator (const k)
  add = binary (+)
  times = binary (*)
  over = binary quot
  modulo = binary rem
  equal = binary (==)
  choose test yes no = Evaluator $ \x -> if evaluate test x then evaluate yes x else evaluate no x
  input = Evaluator id
