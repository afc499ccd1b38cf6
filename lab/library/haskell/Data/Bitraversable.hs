-- | Traversing over two type arguments.
module Data.Bitraversable (Bitraversable (..), bisequence, bifor, bimapDefault, bifoldMapDefault) where

import Data.Bifoldable
import Data.Bifunctor
import Data.Functor.Const
import Data.Functor.Identity

class (Bifunctor p, Bifoldable p) => Bitraversable p where
  bitraverse :: Applicative f => (a -> f c) -> (b -> f d) -> p a b -> f (p c d)

instance Bitraversable (,) where
  bitraverse f g ~(x, y) = (,) <$> f x <*> g y

instance Bitraversable Either where
  bitraverse f g e = either (fmap Left . f) (fmap Right . g) e

instance Bitraversable Const where
  bitraverse f _ (Const x) = Const <$> f x

bisequence :: (Bitraversable p, Applicative f) => p (f a) (f b) -> f (p a b)
bisequence t = bitraverse id id t

bifor :: (Bitraversable p, Applicative f) => p a b -> (a -> f c) -> (b -> f d) -> f (p c d)
bifor t f g = bitraverse f g t

bimapDefault :: Bitraversable p => (a -> c) -> (b -> d) -> p a b -> p c d
bimapDefault f g t = runIdentity (bitraverse (Identity . f) (Identity . g) t)

bifoldMapDefault :: (Bitraversable p, Monoid m) => (a -> m) -> (b -> m) -> p a b -> m
bifoldMapDefault f g t = getConst (bitraverse (Const . f) (Const . g) t)
