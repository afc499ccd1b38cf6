-- | A value that only names a type.
module Data.Proxy (Proxy (..), asProxyTypeOf) where

data Proxy t = Proxy
  deriving (Read, Enum, Bounded, Foldable, Traversable)

instance Eq (Proxy t) where
  _ == _ = True

instance Ord (Proxy t) where
  compare _ _ = EQ

instance Show (Proxy t) where
  show _ = "Proxy"

instance Functor Proxy where
  fmap _ _ = Proxy

instance Semigroup (Proxy t) where
  _ <> _ = Proxy

instance Monoid (Proxy t) where
  mempty = Proxy

instance Applicative Proxy where
  pure _ = Proxy
  _ <*> _ = Proxy

instance Monad Proxy where
  _ >>= _ = Proxy

{-# BRANCH asProxyTypeOf #-}
asProxyTypeOf :: a -> proxy a -> a
asProxyTypeOf x _ = x
