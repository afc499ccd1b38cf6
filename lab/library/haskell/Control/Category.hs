-- | Things that compose as functions do.
module Control.Category (Category (..), (>>>), (<<<)) where

import Prelude ()

infixr 9 .
infixr 1 >>>, <<<

class Category arrow where
  id :: arrow a a
  (.) :: arrow b c -> arrow a b -> arrow a c

instance Category (->) where
  id = \x -> x
  g . f = \x -> g (f x)

{-# INLINE (>>>) #-}
(>>>) :: Category arrow => arrow a b -> arrow b c -> arrow a c
f >>> g = g . f

{-# INLINE (<<<) #-}
(<<<) :: Category arrow => arrow b c -> arrow a b -> arrow a c
g <<< f = g . f
