module Expression (Expression (..), evaluate, simplify, derivative, magnitude) where

import Store

infixl 6 :+, :-
infixl 7 :*

data Expression a
  = Number a
  | Variable Char
  | Expression a :+ Expression a
  | Expression a :- Expression a
  | Expression a :* Expression a
  | Least (Expression a) (Expression a)

evaluate :: (Ord a, Num a) => Store Char a -> Expression a -> a
evaluate store expression = case expression of
  Number x -> x
  Variable name -> fetch name store
  a :+ b -> evaluate store a + evaluate store b
  a :- b -> evaluate store a - evaluate store b
  a :* b -> evaluate store a * evaluate store b
  Least a b -> min (evaluate store a) (evaluate store b)

simplify :: (Eq a, Num a) => Expression a -> Expression a
simplify (a :+ b) = case (simplify a, simplify b) of
  (Number x, Number y) -> Number (x + y)
  (Number 0, other) -> other
  (other, Number 0) -> other
  (left, right) -> left :+ right
simplify (a :* b) = case (simplify a, simplify b) of
  (Number x, Number y) -> Number (x * y)
  (Number 1, other) -> other
  (other, Number 1) -> other
  (left, right) -> left :* right
simplify (a :- b) = simplify a :- simplify b
simplify other = other

derivative :: Num a => Char -> Expression a -> Expression a
derivative name expression = case expression of
  Variable other | other == name -> Number 1
  a :+ b -> derivative name a :+ derivative name b
  a :- b -> derivative name a :- derivative name b
  a :* b -> derivative name a :* b :+ a :* derivative name b
  _ -> Number 0

-- | A bound on the value when no variable is larger than 1.
magnitude :: (Ord a, Num a) => Expression a -> a
magnitude expression = case expression of
  Number x -> abs x
  Variable _ -> 1
  a :+ b -> magnitude a + magnitude b
  a :- b -> magnitude a + magnitude b
  a :* b -> magnitude a * magnitude b
  Least a b -> max (magnitude a) (magnitude b)
