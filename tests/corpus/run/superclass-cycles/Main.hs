{-# LANGUAGE FlexibleInstances, TypeApplications, UndecidableInstances #-}
-- Superclasses that are defined once, in terms of their subclass.
module Main (main) where

class Labelled a where
  label :: a -> String

class Labelled a => Named a where
  name :: a -> String

class Named a => Sized a where
  size :: a -> Int

instance Named a => Labelled a where
  label x = "<" ++ name x ++ ">"

instance Sized a => Named a where
  name x = "size " ++ show (size x)

instance Sized Int where
  size = (+ 1)

instance Sized a => Sized [a] where
  size xs = sum (map size xs) + length (concatMap label xs)

instance (Sized a, Sized b) => Sized (Either a b) where
  size = either size size

describe :: Sized a => a -> String
describe x = name x ++ " " ++ label x
{-# NOINLINE describe #-}

nest :: Sized a => Int -> a -> String
nest 0 x = describe x
nest n x = nest (n - 1) [x, x]

main :: IO ()
main = do
  putStrLn (describe (1 :: Int))
  putStrLn (describe [[1, 2], [3 :: Int]])
  putStrLn (describe @(Either _ Int) (Left [4 :: Int]))
  putStrLn (nest 3 (5 :: Int))
