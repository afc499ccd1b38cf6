-- Class puzzles: functions of any arity, type-level numbers and lists, and exhaustive testing.
{-# LANGUAGE FlexibleInstances, FunctionalDependencies, UndecidableInstances, ScopedTypeVariables #-}
module Main where

import Data.Proxy

class Format r where
  format :: String -> String -> r

class IsChar c where fromChar :: Char -> c
instance IsChar Char where fromChar = id

instance IsChar c => Format [c] where
  format done rest = map fromChar (done ++ rest)

instance (Show a, Format r) => Format (a -> r) where
  format done rest a = let (before, after) = break (== '%') rest in format (done ++ before ++ show a) (drop 1 after)

data Z
data S n

class Nat n where toInt :: Proxy n -> Int
instance Nat Z where toInt _ = 0
instance Nat n => Nat (S n) where toInt _ = 1 + toInt (Proxy :: Proxy n)

class Add a b c | a b -> c
instance Add Z b b
instance Add a b c => Add (S a) b (S c)

class Mul a b c | a b -> c
instance Mul Z b Z
instance (Mul a b c, Add b c d) => Mul (S a) b d

times :: Mul a b c => Proxy a -> Proxy b -> Proxy c
times _ _ = Proxy

infixr 5 :::
data Nil = Nil deriving Show
data Cons a b = a ::: b deriving Show

class Append a b c | a b -> c where append :: a -> b -> c
instance Append Nil b b where append _ = id
instance Append a b c => Append (Cons x a) b (Cons x c) where append (x ::: a) b = x ::: append a b

class Finite a where universe :: [a]
instance Finite Bool where universe = [minBound .. maxBound]
instance Finite Ordering where universe = [LT ..]
instance Finite a => Finite (Maybe a) where universe = Nothing : map Just universe
instance (Finite a, Finite b) => Finite (a, b) where universe = (,) <$> universe <*> universe

class Testable p where failures :: p -> [[String]]
instance Testable Bool where failures ok = [[] | not ok]
instance (Finite a, Show a, Testable p) => Testable (a -> p) where
  failures f = [show a : rest | a <- universe, rest <- failures (f a)]

main :: IO ()
main = do
  putStrLn (format "" "% and % make %." (1 :: Int) 2.5 (Just "three"))
  let three = Proxy :: Proxy (S (S (S Z)))
  print (toInt (times three (times three three)))
  print (append ('a' ::: True ::: Nil) ("c" ::: Nil))
  print (failures (\a b c -> (a <> b) <> c == a <> (b <> (c :: Ordering))))
  print (failures (\(a, b) -> a <> b == b <> (a :: Maybe Ordering)))
