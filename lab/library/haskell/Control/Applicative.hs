-- | Functors with application, and with choice.
module Control.Applicative
  ( Applicative (..), Alternative (..), Const (..), ZipList (..),
    (<$>), (<$), (<**>), liftA, liftA3, optional, WrappedMonad (..), module Lab.Optional.Applicative
  )
where

import Data.Functor.Const
import Lab.Monad
import Lab.Optional.Applicative

infixl 4 <**>

newtype ZipList a = ZipList {getZipList :: [a]}
  deriving (Eq, Ord, Show)

instance Functor ZipList where
  fmap f (ZipList xs) = ZipList (map f xs)

instance Applicative ZipList where
  pure x = ZipList (repeat x)
  liftA2 f (ZipList xs) (ZipList ys) = ZipList (zipWith f xs ys)

instance Foldable ZipList where
  foldr f end (ZipList xs) = foldr f end xs

instance Traversable ZipList where
  traverse f (ZipList xs) = fmap ZipList (traverse f xs)

instance Alternative ZipList where
  empty = ZipList []
  ZipList xs <|> ZipList ys = ZipList (xs ++ drop (length xs) ys)

newtype WrappedMonad m a = WrapMonad {unwrapMonad :: m a}
  deriving (Functor, Applicative, Monad)

{-# INLINE (<**>) #-}
(<**>) :: Applicative f => f a -> f (a -> b) -> f b
m <**> mf = liftA2 (\x f -> f x) m mf

{-# INLINE liftA #-}
liftA :: Applicative f => (a -> b) -> f a -> f b
liftA f m = pure f <*> m

{-# INLINE liftA3 #-}
liftA3 :: Applicative f => (a -> b -> c -> d) -> f a -> f b -> f c -> f d
liftA3 f a b c = liftA2 f a b <*> c

{-# INLINE optional #-}
optional :: Alternative f => f a -> f (Maybe a)
optional m = fmap Just m <|> pure Nothing
