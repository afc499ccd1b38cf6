{-# LANGUAGE StandaloneDeriving, UndecidableInstances #-}

-- | Every shape of type that a descriptor describes.
module Main (main) where

infixr 5 :+:

data Colour = Red | Green | Blue deriving (Eq, Ord, Show, Enum, Bounded)
data Point = Point {x :: Int, (<+>) :: Maybe Double} deriving (Eq, Ord, Show)
data Expr = Lit Int | Expr :+: Expr | Expr `Over` Expr | (:-) Expr | Zero deriving (Eq, Ord, Show)
data Rose a = Rose a (Forest a) deriving (Eq, Ord, Show)
data Forest a = Bare | Grove (Rose a) (Forest a) deriving (Eq, Ord, Show)
data Nested a = Flat a | Deeper (Nested (a, a)) deriving (Eq, Ord, Show)
newtype Name = Name Point deriving (Eq, Ord, Show)
data Pair = Pair Double Double deriving (Eq, Ord, Show)
data Seven = S1 Double | S2 | S3 | S4 | S5 | S6 | S7 deriving (Eq, Ord, Show)

deriving instance Show (f Int) => Show (Box f)

data Box f = Box (f Int)

relate :: (Ord a, Show a) => a -> a -> IO ()
relate a b = putStrLn (showsPrec 11 a (' ' : show b)) >> print (compare a b, [a == b, a < b, a <= b, a > b, a >= b])

main :: IO ()
main = do
  relate Red Blue
  relate Green Green
  relate (Point (-1) (Just 2)) (Point (-1) Nothing)
  relate ((Lit 1 :+: Zero) :+: Lit (-2)) (Lit 1 :+: Zero `Over` (:-) Zero)
  relate (Rose 'a' (Grove (Rose 'b' Bare) Bare)) (Rose 'a' (Grove (Rose 'c' Bare) Bare))
  relate (Deeper (Flat (Red, Blue))) (Deeper (Flat (Red, Blue)))
  relate (Name (Point 1 Nothing)) (Name (Point 2 Nothing))
  relate (Pair nan 1) (Pair 1 1)
  relate (Pair 1 nan) (Pair 1 1)
  relate (S1 nan) (S1 1)
  relate (Just nan) (Just 1)
  relate (Red, nan) (Red, 1)
  print (Box [1], Box (Just 2))
  where
    nan = 0 / 0
