{-# LANGUAGE AllowAmbiguousTypes, ConstraintKinds, DataKinds, DeriveFunctor, FlexibleContexts, FlexibleInstances, GADTs #-}
{-# LANGUAGE GeneralizedNewtypeDeriving, PolyKinds, RankNTypes, ScopedTypeVariables, TypeApplications #-}
{-# LANGUAGE TypeFamilies, TypeOperators, UndecidableInstances #-}
import Data.Kind (Constraint, Type)
import Data.Proxy
import GHC.TypeLits

class Container c where
  type Elem c
  type Size c
  type Size c = Int
  empty :: c
  insert :: Elem c -> c -> c
  elements :: c -> [Elem c]
  size :: c -> Size c

instance Container [a] where
  type Elem [a] = a
  empty = []
  insert = (:)
  elements = id
  size = length

newtype Total = Total Double

instance Container Total where
  type Elem Total = Double
  type Size Total = Double
  empty = Total 0
  insert x (Total y) = Total (x + y)
  elements (Total x) = [x]
  size (Total x) = x

newtype Stack = Stack [Char] deriving (Container)

fill :: Container c => [Elem c] -> c
fill = foldr insert empty

sumAll :: (Container c, Num (Elem c)) => c -> Elem c
sumAll = sum . elements

copy :: (Container a, Container b, Elem a ~ Elem b) => a -> b
copy = fill . elements

data Box c = Box !(Elem c) (Elem c)

class Key k where
  data Table k :: Type -> Type
  build :: (k -> v) -> Table k v
  look :: Table k v -> k -> v

instance Key Bool where
  data Table Bool v = Both {onFalse :: v, onTrue :: v} deriving (Show, Functor)
  build f = Both (f False) (f True)
  look t b = if b then onTrue t else onFalse t

instance (Key a, Key b) => Key (a, b) where
  newtype Table (a, b) v = Nested (Table a (Table b v))
  build f = Nested (build (\a -> build (\b -> f (a, b))))
  look (Nested t) (a, b) = look (look t a) b

data family Cell a
newtype instance Cell Double = Plain Double deriving (Eq, Show, Num)
data instance Cell [a] = None | Some a Int deriving (Eq, Ord, Show)

type family Widen a where
  Widen Int = Integer
  Widen (a -> b) = a -> Widen b
  Widen a = a

wide :: Widen (Char -> Int)
wide c = 2 ^ (64 + fromEnum c - 97)

data HList (ts :: [Type]) where
  HNil :: HList '[]
  (:&) :: t -> HList ts -> HList (t ': ts)

infixr 5 :&

type family All (c :: k -> Constraint) (ts :: [k]) :: Constraint where
  All _ '[] = ()
  All c (t ': ts) = (c t, All c ts)

type family xs ++ ys where
  '[] ++ ys = ys
  (x ': xs) ++ ys = x ': (xs ++ ys)

type family Length (xs :: [k]) :: Nat where
  Length '[] = 0
  Length (_ ': xs) = 1 + Length xs

append :: HList xs -> HList ys -> HList (xs ++ ys)
append HNil ys = ys
append (x :& xs) ys = x :& append xs ys

collect :: forall c ts r. All c ts => (forall t. c t => t -> r) -> HList ts -> [r]
collect _ HNil = []
collect f (x :& xs) = f x : collect @c f xs

data Dict c = c => Dict

type Numeric a = (Show a, Num a)

double :: Dict (Numeric a) -> a -> String
double Dict x = show (x + x)

newtype Modulo (n :: Nat) = Modulo Integer

residue :: forall n. KnownNat n => Modulo n -> Integer
residue (Modulo x) = x `mod` natVal (Proxy @n)

main :: IO ()
main = do
  print (sumAll (fill [1.5, 2] :: Total), sumAll [1, 2, 3 :: Int], size (copy [1, 4 :: Double] :: Total))
  print (elements (fill "abc" :: Stack), size (Stack "ab"))
  case Box 1.5 2.5 :: Box Total of Box a b -> print (a + b)
  print (look (build (\(a, b) -> fromEnum a * 2 + fromEnum b)) (True, False), fmap not (build not))
  print (Plain 2 * 3, [None, Some 'x' 1], None < Some () 1, wide 'b')
  print (collect @Show show (append ((1 :: Int) :& 'c' :& HNil) ((2.5 :: Double) :& HNil)))
  putStrLn (double Dict (1.25 :: Double))
  print (residue (Modulo 100 :: Modulo (2 ^ 3 + Length [Int, Bool, Char])))
  putStrLn (symbolVal (Proxy @(AppendSymbol "type " "level")))
  case (someNatVal 1234, someSymbolVal "run time") of
    (Just (SomeNat n), SomeSymbol s) -> print (natVal n, symbolVal s)
    _ -> return ()
