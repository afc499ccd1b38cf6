-- | Eq, Ord and Show for type constructors.
module Data.Functor.Classes
  ( Eq1 (..), Ord1 (..), Show1 (..), eq1, compare1, showsPrec1, showsUnaryWith, showsBinaryWith
  )
where

import Data.Foldable (toList)
import Data.Functor.Const
import Data.Functor.Identity
import Data.List.NonEmpty (NonEmpty (..))
import Text.Show (showListWith)

class Eq1 f where
  liftEq :: (a -> b -> Bool) -> f a -> f b -> Bool

class Eq1 f => Ord1 f where
  liftCompare :: (a -> b -> Ordering) -> f a -> f b -> Ordering

class Show1 f where
  liftShowsPrec :: (Int -> a -> ShowS) -> ([a] -> ShowS) -> Int -> f a -> ShowS
  liftShowList :: (Int -> a -> ShowS) -> ([a] -> ShowS) -> [f a] -> ShowS
  liftShowList showOne showMany items = showListWith (liftShowsPrec showOne showMany 0) items

eq1 :: (Eq1 f, Eq a) => f a -> f a -> Bool
eq1 x y = liftEq (==) x y

compare1 :: (Ord1 f, Ord a) => f a -> f a -> Ordering
compare1 x y = liftCompare compare x y

showsPrec1 :: (Show1 f, Show a) => Int -> f a -> ShowS
showsPrec1 precedence x = liftShowsPrec showsPrec showList precedence x

showsUnaryWith :: (Int -> a -> ShowS) -> String -> Int -> a -> ShowS
showsUnaryWith showField name precedence x = showParen (precedence > 10) (showString (name ++ " ") . showField 11 x)

showsBinaryWith :: (Int -> a -> ShowS) -> (Int -> b -> ShowS) -> String -> Int -> a -> b -> ShowS
showsBinaryWith showFirst showSecond name precedence x y =
  showsUnaryWith (\inner _ -> showFirst inner x . showChar ' ' . showSecond inner y) name precedence ()

instance Eq1 [] where
  liftEq same (x : xs) (y : ys) = same x y && liftEq same xs ys
  liftEq _ xs ys = null xs && null ys

instance Ord1 [] where
  liftCompare order (x : xs) (y : ys) = order x y <> liftCompare order xs ys
  liftCompare _ xs ys = compare (null ys) (null xs)

instance Show1 [] where
  liftShowsPrec _ showMany _ xs = showMany xs

instance Eq1 Maybe where
  liftEq same x y = liftEq same (toList x) (toList y)

instance Ord1 Maybe where
  liftCompare order x y = liftCompare order (toList x) (toList y)

instance Show1 Maybe where
  liftShowsPrec showOne _ precedence m = maybe (showString "Nothing") (showsUnaryWith showOne "Just" precedence) m

instance Eq1 NonEmpty where
  liftEq same x y = liftEq same (toList x) (toList y)

instance Ord1 NonEmpty where
  liftCompare order x y = liftCompare order (toList x) (toList y)

instance Show1 NonEmpty where
  liftShowsPrec showOne showMany precedence (x :| xs) =
    showParen (precedence > 5) (showOne 6 x . showString " :| " . showMany xs)

instance Eq1 Identity where
  liftEq same (Identity x) (Identity y) = same x y

instance Ord1 Identity where
  liftCompare order (Identity x) (Identity y) = order x y

instance Show1 Identity where
  liftShowsPrec showOne _ precedence (Identity x) = showsUnaryWith showOne "Identity" precedence x

instance Eq c => Eq1 (Const c) where
  liftEq _ (Const x) (Const y) = x == y

instance Ord c => Ord1 (Const c) where
  liftCompare _ (Const x) (Const y) = compare x y

instance Show c => Show1 (Const c) where
  liftShowsPrec _ _ precedence (Const x) = showsUnaryWith showsPrec "Const" precedence x

instance Eq e => Eq1 (Either e) where
  liftEq same (Right x) (Right y) = same x y
  liftEq _ x y = (() <$ x) == (() <$ y)

instance Ord e => Ord1 (Either e) where
  liftCompare order (Right x) (Right y) = order x y
  liftCompare _ x y = compare (() <$ x) (() <$ y)

instance Show e => Show1 (Either e) where
  liftShowsPrec showOne _ precedence e =
    either (showsUnaryWith showsPrec "Left" precedence) (showsUnaryWith showOne "Right" precedence) e

instance Eq c => Eq1 ((,) c) where
  liftEq same (c, x) (d, y) = c == d && same x y

instance Ord c => Ord1 ((,) c) where
  liftCompare order (c, x) (d, y) = compare c d <> order x y

instance Show c => Show1 ((,) c) where
  liftShowsPrec showOne _ _ (c, x) = showParen True (shows c . showChar ',' . showOne 0 x)
