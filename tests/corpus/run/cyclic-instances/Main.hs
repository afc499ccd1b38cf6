-- Dictionaries that contain themselves: under a superclass, at a type variable, and after defaulting.
{-# LANGUAGE FlexibleContexts, StandaloneDeriving, UndecidableInstances #-}
module Main (main) where

data Fix f = In (f (Fix f))

deriving instance Eq (f (Fix f)) => Eq (Fix f)
deriving instance Ord (f (Fix f)) => Ord (Fix f)
deriving instance Show (f (Fix f)) => Show (Fix f)

data ListF a rest = Nil | Cons a rest deriving (Eq, Ord, Show)

data Named a = Named String (Fix (ListF a)) deriving (Eq, Show)

list :: [a] -> Fix (ListF a)
list = foldr (\x rest -> In (Cons x rest)) (In Nil)

larger :: (Ord a, Show a) => [a] -> [a] -> String
larger xs ys = show (max (list xs) (list ys))

main :: IO ()
main = do
  putStrLn (larger "ab" "ac")
  putStrLn (larger [True] [])
  print (list [1.5, 2])
  print (list [list "a", list ""])
  print (Named "n" (list [()]), Named "n" (list "a") == Named "n" (list "b"))
