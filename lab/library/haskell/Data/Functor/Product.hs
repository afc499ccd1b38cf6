-- | Two functors side by side.
module Data.Functor.Product (Product (..)) where

data Product f g a = Pair (f a) (g a)
  deriving (Functor, Foldable, Traversable)

deriving instance (Eq (f a), Eq (g a)) => Eq (Product f g a)
deriving instance (Ord (f a), Ord (g a)) => Ord (Product f g a)
deriving instance (Show (f a), Show (g a)) => Show (Product f g a)

instance (Applicative f, Applicative g) => Applicative (Product f g) where
  pure x = Pair (pure x) (pure x)
  Pair f g <*> Pair x y = Pair (f <*> x) (g <*> y)

instance (Monad f, Monad g) => Monad (Product f g) where
  Pair x y >>= f = Pair (x >>= \a -> case f a of Pair left _ -> left) (y >>= \a -> case f a of Pair _ right -> right)
