-- One embedded program, run as a value, a text and a size through a constructor class.
{-# LANGUAGE NoMonomorphismRestriction, KindSignatures, InstanceSigs #-}
module Main where

import Data.Kind (Type)

class Lang (repr :: Type -> Type) where
  int :: Int -> repr Int
  add, mul :: repr Int -> repr Int -> repr Int
  leq :: repr Int -> repr Int -> repr Bool
  cond :: repr Bool -> repr a -> repr a -> repr a
  lam :: (repr a -> repr b) -> repr (a -> b)
  app :: repr (a -> b) -> repr a -> repr b

class Lang repr => Pairs repr where
  pair :: repr a -> repr b -> repr (a, b)

newtype Eval a = Eval { eval :: a }

instance Lang Eval where
  int = Eval
  add (Eval a) (Eval b) = Eval (a + b)
  mul (Eval a) (Eval b) = Eval (a * b)
  leq a b = Eval (eval a <= eval b)
  cond c a b = if eval c then a else b
  lam :: (Eval a -> Eval b) -> Eval (a -> b)
  lam f = Eval (eval . f . Eval)
  app f = Eval . eval f . eval

instance Pairs Eval where pair a b = Eval (eval a, eval b)

newtype Text a = Text { text :: Int -> ShowS }

binary :: String -> Text a -> Text b -> Text c
binary op a b = Text $ \n -> showParen True $ text a n . showString op . text b n

instance Lang Text where
  int = Text . const . shows
  add = binary " + "
  mul = binary " * "
  leq = binary " <= "
  cond c a b = binary " ? " c (binary " : " a b)
  lam f = Text $ \n -> let x = ('x' :) . shows n in showParen True $ ('\\' :) . x . (" -> " ++) . text (f (Text (const x))) (n + 1)
  app = binary " "

instance Pairs Text where pair = binary ", "

data Both f g a = Both (f a) (g a)

instance (Pairs f, Pairs g) => Pairs (Both f g) where
  pair (Both a b) (Both c d) = Both (pair a c) (pair b d)

instance (Lang f, Lang g) => Lang (Both f g) where
  int n = Both (int n) (int n)
  add (Both a b) (Both c d) = Both (add a c) (add b d)
  mul (Both a b) (Both c d) = Both (mul a c) (mul b d)
  leq (Both a b) (Both c d) = Both (leq a c) (leq b d)
  cond (Both p q) (Both a b) (Both c d) = Both (cond p a c) (cond q b d)

twice :: Lang repr => repr ((a -> a) -> a -> a)
twice = lam $ \f -> lam $ \x -> f `app` (f `app` x)

main :: IO ()
main = do
  let square = lam (\x -> mul x x)
      program = pair (twice `app` square `app` int 3) (int 1 `leq` int 0)
      both :: Both Eval Text (Int, Int)
      both = cond (leq (int 2) (int 3)) (pair (int 4) (int 5 `add` int 6)) (pair (int 0) (int 0))
  print (eval program)
  putStrLn (text program 0 "")
  case both of Both value shown -> putStrLn (text shown 0 (" = " ++ show (eval value)))
