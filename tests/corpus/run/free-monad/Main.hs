-- Fixed points of functors and a free monad, with instances that need UndecidableInstances.
{-# LANGUAGE DeriveFunctor, StandaloneDeriving, UndecidableInstances, RankNTypes, FlexibleContexts #-}
module Main where

import Control.Monad
import Control.Monad.State

newtype Fix f = In { out :: f (Fix f) }
deriving instance Show (f (Fix f)) => Show (Fix f)
deriving instance Eq (f (Fix f)) => Eq (Fix f)

cata :: Functor f => (f a -> a) -> Fix f -> a
cata algebra = algebra . fmap (cata algebra) . out

ana :: Functor f => (a -> f a) -> a -> Fix f
ana coalgebra = In . fmap (ana coalgebra) . coalgebra

data TreeF a r = Nil | Node r a r deriving (Functor, Show, Eq)

split :: Ord a => [a] -> TreeF a [a]
split [] = Nil
split (x : xs) = Node (filter (< x) xs) x (filter (>= x) xs)

glue :: TreeF a [a] -> [a]
glue Nil = []
glue (Node l x r) = l ++ x : r

data Free f a = Pure a | Free (f (Free f a)) deriving Functor

instance Functor f => Applicative (Free f) where
  pure = Pure
  (<*>) = ap

instance Functor f => Monad (Free f) where
  Pure a >>= k = k a
  Free m >>= k = Free ((>>= k) <$> m)

interpret :: Monad m => (forall x. f x -> m x) -> Free f a -> m a
interpret _ (Pure a) = return a
interpret handle (Free m) = handle m >>= interpret handle

data Console next = Say String next | Ask (Int -> next) deriving Functor

total :: Int -> Free Console Int
total acc = do
  n <- Free (Ask Pure)
  if n == 0 then return acc else do
    Free (Say ("so far " ++ show (acc + n)) (Pure ()))
    total (acc + n)

scripted :: (MonadState [Int] m, MonadIO m) => Console x -> m x
scripted (Say s next) = next <$ liftIO (putStrLn s)
scripted (Ask k) = state $ \input -> case input of
  [] -> (k 0, [])
  n : ns -> (k n, ns)

main :: IO ()
main = do
  putStrLn (cata glue (ana split "recursion schemes"))
  print (ana split [2, 1 :: Int], ana split "bac" == ana split "bca")
  runStateT (interpret scripted (fmap show (total 0))) [3, 4, 5, 0, 9] >>= print
