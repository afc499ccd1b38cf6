-- | Lists with at least one element.
module Data.List.NonEmpty
  ( NonEmpty (..), (<|), cons, nonEmpty, fromList, toList, head, tail, last, init, length,
    map, reverse, zip, zipWith, filter, sort, sortBy, group, groupBy,
    singleton, uncons, take, drop, takeWhile, dropWhile, partition, nub, scanl, sortWith, groupWith, groupAllWith,
    (!!), append, appendList, prependList, unzip, span, break, splitAt, scanr, scanl1, iterate, unfoldr, insert,
    intersperse, nubBy, sortOn, inits, tails, group1, groupBy1, some1, xor
  )
where

import Control.Applicative (Alternative (many))
import qualified Data.Foldable as Foldable
import qualified Data.List as List
import Lab.Base (NonEmpty (..))
import Prelude hiding
  ( break, drop, dropWhile, filter, head, init, iterate, last, length, map, reverse, scanl, scanl1, scanr, span,
    splitAt, tail, take, takeWhile, unzip, zip, zipWith, (!!)
  )

infixr 5 <|
infixl 9 !!

(<|), cons :: a -> NonEmpty a -> NonEmpty a
x <| xs = x :| toList xs
cons x xs = x <| xs

nonEmpty :: [a] -> Maybe (NonEmpty a)
nonEmpty [] = Nothing
nonEmpty (x : xs) = Just (x :| xs)

fromList :: [a] -> NonEmpty a
fromList [] = error "NonEmpty.fromList: empty list"
fromList (x : xs) = x :| xs

toList, tail, init :: NonEmpty a -> [a]
toList (x :| xs) = x : xs
tail (_ :| xs) = xs
init xs = List.init (toList xs)

head, last :: NonEmpty a -> a
head (x :| _) = x
last xs = List.last (toList xs)

length :: NonEmpty a -> Int
length xs = List.length (toList xs)

map :: (a -> b) -> NonEmpty a -> NonEmpty b
map f xs = fmap f xs

reverse :: NonEmpty a -> NonEmpty a
reverse xs = fromList (List.reverse (toList xs))

zip :: NonEmpty a -> NonEmpty b -> NonEmpty (a, b)
zip xs ys = zipWith (,) xs ys

zipWith :: (a -> b -> c) -> NonEmpty a -> NonEmpty b -> NonEmpty c
zipWith f (x :| xs) (y :| ys) = f x y :| List.zipWith f xs ys

filter :: (a -> Bool) -> NonEmpty a -> [a]
filter keep xs = List.filter keep (toList xs)

sort :: Ord a => NonEmpty a -> NonEmpty a
sort xs = sortBy compare xs

sortBy :: (a -> a -> Ordering) -> NonEmpty a -> NonEmpty a
sortBy order xs = fromList (List.sortBy order (toList xs))

group :: (Foldable f, Eq a) => f a -> [NonEmpty a]
group xs = groupBy (==) xs

groupBy :: Foldable f => (a -> a -> Bool) -> f a -> [NonEmpty a]
groupBy same xs = List.map fromList (List.groupBy same (Foldable.toList xs))

groupWith :: (Foldable f, Eq b) => (a -> b) -> f a -> [NonEmpty a]
groupWith key xs = groupBy (\x y -> key x == key y) xs

groupAllWith :: Ord b => (a -> b) -> [a] -> [NonEmpty a]
groupAllWith key xs = groupWith key (List.sortOn key xs)

sortWith, sortOn :: Ord b => (a -> b) -> NonEmpty a -> NonEmpty a
sortWith key xs = fromList (List.sortOn key (toList xs))
sortOn key xs = sortWith key xs

singleton :: a -> NonEmpty a
singleton x = x :| []

uncons :: NonEmpty a -> (a, Maybe (NonEmpty a))
uncons (x :| xs) = (x, nonEmpty xs)

take, drop :: Int -> NonEmpty a -> [a]
take n xs = List.take n (toList xs)
drop n xs = List.drop n (toList xs)

takeWhile, dropWhile :: (a -> Bool) -> NonEmpty a -> [a]
takeWhile test xs = List.takeWhile test (toList xs)
dropWhile test xs = List.dropWhile test (toList xs)

partition :: (a -> Bool) -> NonEmpty a -> ([a], [a])
partition test xs = List.partition test (toList xs)

nub :: Eq a => NonEmpty a -> NonEmpty a
nub xs = fromList (List.nub (toList xs))

scanl :: Foldable f => (b -> a -> b) -> b -> f a -> NonEmpty b
scanl f start xs = fromList (List.scanl f start (Foldable.toList xs))

(!!) :: NonEmpty a -> Int -> a
xs !! index = toList xs List.!! index

append :: NonEmpty a -> NonEmpty a -> NonEmpty a
append xs ys = xs <> ys

appendList :: NonEmpty a -> [a] -> NonEmpty a
appendList (x :| xs) ys = x :| (xs ++ ys)

prependList :: [a] -> NonEmpty a -> NonEmpty a
prependList xs ys = fromList (xs ++ toList ys)

unzip :: Functor f => f (a, b) -> (f a, f b)
unzip pairs = (fmap fst pairs, fmap snd pairs)

span, break :: (a -> Bool) -> NonEmpty a -> ([a], [a])
span test xs = List.span test (toList xs)
break test xs = List.break test (toList xs)

splitAt :: Int -> NonEmpty a -> ([a], [a])
splitAt n xs = List.splitAt n (toList xs)

scanr :: Foldable f => (a -> b -> b) -> b -> f a -> NonEmpty b
scanr f end xs = fromList (List.scanr f end (Foldable.toList xs))

scanl1 :: (a -> a -> a) -> NonEmpty a -> NonEmpty a
scanl1 f (x :| xs) = scanl f x xs

iterate :: (a -> a) -> a -> NonEmpty a
iterate f x = x :| List.iterate f (f x)

unfoldr :: (s -> (a, Maybe s)) -> s -> NonEmpty a
unfoldr f seed = let (x, next) = f seed in x :| List.unfoldr (fmap f) next

insert :: (Foldable f, Ord a) => a -> f a -> NonEmpty a
insert x xs = fromList (List.insert x (Foldable.toList xs))

intersperse :: a -> NonEmpty a -> NonEmpty a
intersperse separator xs = fromList (List.intersperse separator (toList xs))

nubBy :: (a -> a -> Bool) -> NonEmpty a -> NonEmpty a
nubBy same xs = fromList (List.nubBy same (toList xs))

inits, tails :: Foldable f => f a -> NonEmpty [a]
inits xs = fromList (List.inits (Foldable.toList xs))
tails xs = fromList (List.tails (Foldable.toList xs))

group1 :: Eq a => NonEmpty a -> NonEmpty (NonEmpty a)
group1 xs = groupBy1 (==) xs

groupBy1 :: (a -> a -> Bool) -> NonEmpty a -> NonEmpty (NonEmpty a)
groupBy1 same xs = fromList (groupBy same xs)

some1 :: Alternative f => f a -> f (NonEmpty a)
some1 item = (:|) <$> item <*> many item

xor :: NonEmpty Bool -> Bool
xor flags = odd (List.length (filter id flags))
