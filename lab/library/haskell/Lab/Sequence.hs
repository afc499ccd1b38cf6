{-# LANGUAGE TypeFamilies #-}

-- | The ends of a sequence, and its instances.
module Lab.Sequence (ViewL (..), ViewR (..), (<|), (|>), (><), viewl, viewr, fromList) where

import Control.Applicative
import Control.Monad
import Data.String
import Lab.FingerTree
import Lab.Foldable
import Lab.Gen
import Lab.Read (readApplied)

infixr 5 <|, ><, :<
infixl 5 |>, :>

data ViewL a = EmptyL | a :< Seq a
  deriving (Eq, Ord, Show)

data ViewR a = EmptyR | Seq a :> a
  deriving (Eq, Ord, Show)

{-# FUSE fromList fromGen #-}
fromList :: [a] -> Seq a
fromList list = fromGen (genFromList list)

{-# INLINE fromGen #-}
fromGen :: Gen a -> Seq a
fromGen gen = foldl' (|>) mempty gen

(<|) :: a -> Seq a -> Seq a
x <| s = pushFront (Leaf x) s

(|>) :: Seq a -> a -> Seq a
s |> x = pushBack s (Leaf x)

(><) :: Seq a -> Seq a -> Seq a
left >< right = appendWith left [] right

{-# INLINE viewl #-}
viewl :: Seq a -> ViewL a
viewl s = case popFront s of
  Popped (Leaf x) rest -> x :< rest
  _ -> EmptyL

{-# INLINE viewr #-}
viewr :: Seq a -> ViewR a
viewr s = case popBack s of
  Popped (Leaf x) rest -> rest :> x
  _ -> EmptyR

instance Foldable Seq where
  {-# INLINE toGen #-}
  foldr f end s = foldr f end (elementsGen s)
  foldl' f start s = foldLeft' f start s
  length s = size s
  null s = size s == 0
  toGen s = elementsGen s

instance Functor Seq where
  fmap f s = mapWithIndex (\_ x -> f x) s
  x <$ s = replicateNode (size s) (Leaf x)

instance Traversable Seq where
  traverse f s = fmap fromList (traverse f (toList s))

instance Read a => Read (Seq a) where
  readsPrec precedence = readApplied precedence "fromList" fromList

instance c ~ Char => IsString (Seq c) where
  fromString text = fromList text

instance Eq a => Eq (Seq a) where
  a == b = length a == length b && toList a == toList b

instance Ord a => Ord (Seq a) where
  compare a b = compare (toList a) (toList b)

instance Show a => Show (Seq a) where
  showsPrec precedence s = showParen (precedence > 10) (showString "fromList " . shows (toList s))

instance Semigroup (Seq a) where
  a <> b = a >< b

instance Monoid (Seq a) where
  mempty = Nil

instance Applicative Seq where
  pure x = x <| mempty
  fs <*> xs = ap fs xs

instance Monad Seq where
  s >>= f = foldl' (\done x -> done >< f x) mempty s

instance MonadFail Seq where
  fail _ = mempty

instance Alternative Seq where
  empty = mempty
  a <|> b = a >< b

instance MonadPlus Seq
