{-# LANGUAGE DefaultSignatures, DeriveAnyClass, DeriveGeneric, DerivingVia, FlexibleContexts, FlexibleInstances #-}
{-# LANGUAGE GeneralizedNewtypeDeriving, ScopedTypeVariables, StandaloneDeriving, TypeApplications, TypeOperators #-}
import Data.Coerce
import Data.Monoid
import Data.Typeable
import GHC.Generics

class Encode a where
  encode :: a -> String
  default encode :: (Generic a, GEncode (Rep a)) => a -> String
  encode = gencode . from

instance Encode Int where encode = show
instance Encode Double where encode = show
instance Encode Bool
instance Encode a => Encode [a]

class GEncode f where
  gencode :: f p -> String

instance GEncode U1 where gencode _ = ""
instance Encode c => GEncode (K1 i c) where gencode = encode . unK1
instance (GEncode f, GEncode g) => GEncode (f :*: g) where gencode (a :*: b) = gencode a ++ "," ++ gencode b

instance (GEncode f, GEncode g) => GEncode (f :+: g) where
  gencode (L1 a) = 'l' : gencode a
  gencode (R1 b) = 'r' : gencode b

instance (Datatype d, GEncode f) => GEncode (D1 d f) where gencode m = datatypeName m ++ "." ++ gencode (unM1 m)
instance (Constructor c, GEncode f) => GEncode (C1 c f) where gencode m = conName m ++ "(" ++ gencode (unM1 m) ++ ")"
instance (Selector s, GEncode f) => GEncode (S1 s f) where gencode m = selName m ++ "=" ++ gencode (unM1 m)

data Tree a = Leaf | Node (Tree a) a (Tree a) | Point {x :: !Double, y :: Double, on :: Bool}
  deriving stock (Show, Generic)
  deriving anyclass (Encode)

newtype Age = Age Int
  deriving stock (Show, Generic)
  deriving anyclass (Encode)
  deriving (Semigroup, Monoid) via (Sum Int)

newtype Scale = Scale Double deriving stock (Show)

deriving via (Product Double) instance Semigroup Scale

data Rose a = Rose a [Rose a] deriving stock (Show, Generic1)

newtype Label tag = Label [Age]

total :: Coercible a Int => [a] -> Int
total = sum . map (coerce :: Coercible b Int => b -> Int)

main :: IO ()
main = do
  let tree = Node Leaf [Age 3] (Point 1.5 2 True)
  putStrLn (encode tree)
  print (to (from tree) `asTypeOf` tree, to1 (from1 (Rose 'a' [Rose 'b' []])) :: Rose Char)
  print (from (Just 'x'))
  print (mconcat [Age 1, Age 2], Scale 2 <> Scale 1.5, total [Age 1, Age 5])
  print (coerce [1, 2 :: Int] :: [Age], coerce ((+) @Int) (Age 1) (Age 2) :: Age)
  case coerce (Label [Age 1] :: Label Int) :: Label Bool of Label ages -> print ages
  print [typeOf tree, typeOf (1 :: Int, "s"), typeOf (not . fst @Bool @()), typeRep (Proxy @(Either (Maybe Age)))]
  print (cast (2.5 :: Double) :: Maybe Double, cast 'x' :: Maybe Int, fmap ($ True) (cast not :: Maybe (Bool -> Bool)))
