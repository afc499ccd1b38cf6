-- Lenses and traversals as rank-N type synonyms, composed with (.).
{-# LANGUAGE RankNTypes #-}
module Main where

import Data.Char (toUpper)
import Data.Function ((&))
import Data.Functor ((<&>))
import Data.Functor.Identity
import Data.Monoid

newtype K r a = K { unK :: r }
instance Functor (K r) where fmap _ (K r) = K r
instance Monoid r => Applicative (K r) where
  pure _ = K mempty
  K a <*> K b = K (a <> b)

type Lens s t a b = forall f. Functor f => (a -> f b) -> s -> f t
type Lens' s a = Lens s s a a
type Traversal' s a = forall f. Applicative f => (a -> f a) -> s -> f s

lens :: (s -> a) -> (s -> b -> t) -> Lens s t a b
lens get set f s = set s <$> f (get s)

infixl 8 ^.
infixr 4 %~, .~

(^.) :: s -> ((a -> K a a) -> s -> K a s) -> a
s ^. l = unK (l K s)

(%~) :: ((a -> Identity b) -> s -> Identity t) -> (a -> b) -> s -> t
l %~ f = runIdentity . l (Identity . f)

(.~) :: ((a -> Identity b) -> s -> Identity t) -> b -> s -> t
l .~ b = l %~ const b

foldMapOf :: Monoid r => Traversal' s a -> (a -> r) -> s -> r
foldMapOf l f = unK . l (K . f)

_1 :: Lens (a, c) (b, c) a b
_1 f (a, c) = f a <&> \b -> (b, c)

filtered :: (a -> Bool) -> Traversal' a a
filtered ok f a = if ok a then f a else pure a

data Unit = Unit { _name :: String, _place :: (Double, Double), _health :: Int } deriving Show
newtype Army = Army { _units :: [Unit] } deriving Show

name :: Lens' Unit String
name = lens _name (\u n -> u { _name = n })

place :: Lens' Unit (Double, Double)
place = lens _place $ \u p -> u { _place = p }

health :: Lens' Unit Int
health f u = fmap (\h -> u { _health = h }) (f (_health u))

units :: Traversal' Army Unit
units f (Army us) = Army <$> traverse f us

main :: IO ()
main = do
  let scout = Unit "scout" (0, 1.5) 10
      army = Army [scout, scout & name .~ "knight" & health %~ (* 4)]
  print (scout ^. place . _1, (1 :: Int, 'x') & _1 %~ show)
  print (army & units . filtered ((> 20) . (^. health)) . name . traverse %~ toUpper & units . place . _1 .~ -2)
  print (foldMapOf (units . health) Sum army, foldMapOf (units . name) (First . Just) army)
  print (fmap (length . _units) ((units . health) (\h -> [h, 0]) army))
