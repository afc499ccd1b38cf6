{-# LANGUAGE NoImplicitPrelude #-}

-- | The Prelude's functions on lists.
--
-- Recursion under a constructor, @x : go xs@, is productive when lazy and a loop when strict.
-- A higher-order function loops in a local @go@, so inlining it specialises it to its argument.
module Lab.List where

import Lab.Base
import Lab.Eq
import Lab.Error
import Lab.Gen
import Lab.Num
import Lab.Twins

infixl 9 !!

{-# FUSE head headGen #-}
head :: [a] -> a
head (x : _) = x
head [] = emptyList "head"

{-# FUSE tail tailGen #-}
tail :: [a] -> [a]
tail (_ : xs) = xs
tail [] = emptyList "tail"

{-# FUSE last lastGen #-}
last :: [a] -> a
last [x] = x
last (_ : xs) = last xs
last [] = emptyList "last"

init :: [a] -> [a]
init [_] = []
init (x : xs) = x : init xs
init [] = emptyList "init"

{-# FUSE (!!) indexGen #-}
(!!) :: [a] -> Int -> a
list !! index = indexGen (genFromList list) index

reverse :: [a] -> [a]
reverse list = go list []
  where
    go [] reversed = reversed
    go (x : xs) reversed = go xs (x : reversed)

{-# FUSE filter filterGen #-}
filter :: (a -> Bool) -> [a] -> [a]
filter keep list = go list
  where
    go [] = []
    go (x : xs) = if keep x then x : go xs else go xs

lookup :: Eq a => a -> [(a, b)] -> Maybe b
lookup key list = go list
  where
    go [] = Nothing
    go ((k, value) : rest) = if key == k then Just value else go rest

{-# FUSE iterate iterateGen #-}
iterate :: (a -> a) -> a -> [a]
iterate f first = go first
  where
    go x = x : go (f x)

{-# FUSE repeat repeatGen #-}
repeat :: a -> [a]
repeat x = x : repeat x

{-# FUSE cycle cycleGen #-}
cycle :: [a] -> [a]
cycle list = genToList (cycleGen list)

{-# FUSE replicate replicateGen #-}
replicate :: Int -> a -> [a]
replicate n x = if n <= 0 then [] else x : replicate (n - 1) x

{-# FUSE unfoldr unfoldrGen #-}
unfoldr :: (b -> Maybe (a, b)) -> b -> [a]
unfoldr f first = genToList (unfoldrGen f first)

{-# FUSE take takeGen #-}
take :: Int -> [a] -> [a]
take n list
  | n <= 0 = []
  | otherwise = case list of
      [] -> []
      x : xs -> x : take (n - 1) xs

{-# FUSE drop dropGen #-}
drop :: Int -> [a] -> [a]
drop n list
  | n <= 0 = list
  | otherwise = case list of
      [] -> []
      _ : xs -> drop (n - 1) xs

splitAt :: Int -> [a] -> ([a], [a])
splitAt n list
  | n > 0, x : xs <- list = let (front, back) = splitAt (n - 1) xs in (x : front, back)
  | otherwise = ([], list)

{-# FUSE takeWhile takeWhileGen #-}
takeWhile :: (a -> Bool) -> [a] -> [a]
takeWhile keep list = go list
  where
    go (x : xs) | keep x = x : go xs
    go _ = []

{-# FUSE dropWhile dropWhileGen #-}
dropWhile :: (a -> Bool) -> [a] -> [a]
dropWhile skip list = go list
  where
    go (x : xs) | skip x = go xs
    go rest = rest

span :: (a -> Bool) -> [a] -> ([a], [a])
span keep list = go list
  where
    go (x : xs) | keep x = let (kept, rest) = go xs in (x : kept, rest)
    go rest = ([], rest)

break :: (a -> Bool) -> [a] -> ([a], [a])
break stop list = span (\x -> not (stop x)) list

{-# FUSE scanl scanlGen #-}
scanl :: (b -> a -> b) -> b -> [a] -> [b]
scanl f first list = first : go first list
  where
    go _ [] = []
    go total (x : xs) = let total' = f total x in total' : go total' xs

scanl1 :: (a -> a -> a) -> [a] -> [a]
scanl1 _ [] = []
scanl1 f (x : xs) = scanl f x xs

scanr :: (a -> b -> b) -> b -> [a] -> [b]
scanr f end list = go list
  where
    go [] = [end]
    go (x : xs) = let later = go xs in f x (head later) : later

scanr1 :: (a -> a -> a) -> [a] -> [a]
scanr1 _ [] = []
scanr1 f list = scanr f (last list) (init list)

{-# FUSE zip zipLeftGen #-}
{-# FUSE zip zipRightGen #-}
zip :: [a] -> [b] -> [(a, b)]
zip (x : xs) (y : ys) = (x, y) : zip xs ys
zip _ _ = []

{-# FUSE zipWith zipWithLeftGen #-}
{-# FUSE zipWith zipWithRightGen #-}
zipWith :: (a -> b -> c) -> [a] -> [b] -> [c]
zipWith f left right = go left right
  where
    go (x : xs) (y : ys) = f x y : go xs ys
    go _ _ = []

{-# FUSE zip3 zip3LeftGen #-}
zip3 :: [a] -> [b] -> [c] -> [(a, b, c)]
zip3 xs ys zs = zipWith3 (\x y z -> (x, y, z)) xs ys zs

{-# FUSE zipWith3 zipWith3LeftGen #-}
zipWith3 :: (a -> b -> c -> d) -> [a] -> [b] -> [c] -> [d]
zipWith3 f left middle right = go left middle right
  where
    go (x : xs) (y : ys) (z : zs) = f x y z : go xs ys zs
    go _ _ _ = []

unzip :: [(a, b)] -> ([a], [b])
unzip pairs = (map fst pairs, map snd pairs)

unzip3 :: [(a, b, c)] -> ([a], [b], [c])
unzip3 rows = (map (\(x, _, _) -> x) rows, map (\(_, y, _) -> y) rows, map (\(_, _, z) -> z) rows)

stripPrefix :: Eq a => [a] -> [a] -> Maybe [a]
stripPrefix [] rest = Just rest
stripPrefix (p : ps) (x : xs) | p == x = stripPrefix ps xs
stripPrefix _ _ = Nothing
