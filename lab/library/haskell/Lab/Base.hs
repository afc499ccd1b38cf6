{-# LANGUAGE NoImplicitPrelude #-}

-- | The types and functions that need no class.
--
-- A BRANCH pragma unfolds each saturated call with its arguments unevaluated, which is how
-- @a && b@ skips @b@ under strict evaluation.
module Lab.Base where

import Lab.Gen

infixr 9 .
infixr 5 ++, :|
infixr 3 &&
infixr 2 ||
infixr 0 $, $!, `seq`

type String = [Char]

data Ordering = LT | EQ | GT

data Maybe a = Nothing | Just a

data Either a b = Left a | Right b

data NonEmpty a = a :| [a]

{-# INLINE otherwise #-}
otherwise :: Bool
otherwise = True

{-# BRANCH (&&) #-}
(&&) :: Bool -> Bool -> Bool
a && b = if a then b else False

{-# BRANCH (||) #-}
(||) :: Bool -> Bool -> Bool
a || b = if a then True else b

not :: Bool -> Bool
not a = if a then False else True

{-# BRANCH bool #-}
bool :: a -> a -> Bool -> a
bool no yes test = if test then yes else no

id :: a -> a
id x = x

{-# BRANCH const #-}
const :: a -> b -> a
const x _ = x

{-# BRANCH asTypeOf #-}
asTypeOf :: a -> a -> a
asTypeOf x _ = x

{-# BRANCH (.) #-}
(.) :: (b -> c) -> (a -> b) -> a -> c
f . g = \x -> f (g x)

{-# BRANCH flip #-}
flip :: (a -> b -> c) -> b -> a -> c
flip f x y = f y x

{-# BRANCH ($) #-}
($) :: (a -> b) -> a -> b
f $ x = f x

{-# BRANCH ($!) #-}
($!) :: (a -> b) -> a -> b
f $! x = x `seq` f x

{-# BRANCH seq #-}
seq :: a -> b -> b
seq !a b = b

until :: (a -> Bool) -> (a -> a) -> a -> a
until finished f start = go start
  where
    go x = if finished x then x else go (f x)

{-# BRANCH maybe #-}
maybe :: b -> (a -> b) -> Maybe a -> b
maybe nothing just m = case m of
  Nothing -> nothing
  Just x -> just x

{-# BRANCH fromMaybe #-}
fromMaybe :: a -> Maybe a -> a
fromMaybe nothing m = case m of
  Nothing -> nothing
  Just x -> x

{-# BRANCH either #-}
either :: (a -> c) -> (b -> c) -> Either a b -> c
either left right e = case e of
  Left x -> left x
  Right y -> right y

fst :: (a, b) -> a
fst (x, _) = x

snd :: (a, b) -> b
snd (_, y) = y

curry :: ((a, b) -> c) -> a -> b -> c
curry f x y = f (x, y)

uncurry :: (a -> b -> c) -> (a, b) -> c
uncurry f pair = f (fst pair) (snd pair)

{-# FUSE map mapGen #-}
map :: (a -> b) -> [a] -> [b]
map f list = go list
  where
    go [] = []
    go (x : xs) = f x : go xs

{-# FUSE (++) appendGen #-}
(++) :: [a] -> [a] -> [a]
[] ++ ys = ys
(x : xs) ++ ys = x : (xs ++ ys)
