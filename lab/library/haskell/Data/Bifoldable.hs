-- | Folding over two type arguments.
module Data.Bifoldable (Bifoldable (..), bitraverse_, bifor_, biList, binull, bilength, biany, biall) where

import Data.Functor.Const
import Data.Monoid

class Bifoldable p where
  bifold :: Monoid m => p m m -> m
  bifoldMap :: Monoid m => (a -> m) -> (b -> m) -> p a b -> m
  bifoldr :: (a -> c -> c) -> (b -> c -> c) -> c -> p a b -> c
  bifoldl :: (c -> a -> c) -> (c -> b -> c) -> c -> p a b -> c
  bifold t = bifoldMap id id t
  bifoldMap f g t = foldMap (either f g) (listElements t)
  bifoldr f g end t = bifoldMap (Endo . f) (Endo . g) t `appEndo` end
  bifoldl f g start t = foldl (\total -> either (f total) (g total)) start (listElements t)

listElements :: Bifoldable p => p a b -> [Either a b]
listElements t = bifoldr ((:) . Left) ((:) . Right) [] t

instance Bifoldable (,) where
  bifoldMap f g ~(x, y) = f x <> g y

instance Bifoldable Either where
  bifoldMap f g e = either f g e

instance Bifoldable Const where
  bifoldMap f _ (Const x) = f x

bitraverse_ :: (Bifoldable p, Applicative f) => (a -> f c) -> (b -> f d) -> p a b -> f ()
bitraverse_ f g t = bifoldr (\x rest -> f x *> rest) (\y rest -> g y *> rest) (pure ()) t

bifor_ :: (Bifoldable p, Applicative f) => p a b -> (a -> f c) -> (b -> f d) -> f ()
bifor_ t f g = bitraverse_ f g t

biList :: Bifoldable p => p a a -> [a]
biList t = map (either id id) (listElements t)

binull :: Bifoldable p => p a b -> Bool
binull t = null (listElements t)

bilength :: Bifoldable p => p a b -> Int
bilength t = length (listElements t)

biany, biall :: Bifoldable p => (a -> Bool) -> (b -> Bool) -> p a b -> Bool
biany f g t = any (either f g) (listElements t)
biall f g t = all (either f g) (listElements t)
