-- | Functions on lists.
module Data.List
  ( (++), head, last, tail, init, uncons, null, length, module Lab.Optional.List,
    map, reverse, intersperse, intercalate, transpose, subsequences, permutations,
    foldl, foldl', foldl1, foldl1', foldr, foldr1,
    concat, concatMap, and, or, any, all, sum, product, maximum, minimum, maximumBy, minimumBy,
    scanl, scanl', scanl1, scanr, scanr1, mapAccumL, mapAccumR,
    iterate, iterate', repeat, replicate, cycle, unfoldr,
    take, drop, splitAt, takeWhile, dropWhile, dropWhileEnd, span, break, stripPrefix,
    group, groupBy, inits, tails, isPrefixOf, isSuffixOf, isInfixOf, isSubsequenceOf,
    elem, notElem, lookup, find, filter, partition, (!!), elemIndex, elemIndices, findIndex, findIndices,
    zip, zip3, zipWith, zipWith3, unzip, unzip3, module Lab.WideZips,
    lines, words, unlines, unwords,
    nub, nubBy, delete, deleteBy, (\\), deleteFirstsBy, union, unionBy, intersect, intersectBy,
    sort, sortBy, sortOn, insert, insertBy,
    genericLength, genericTake, genericDrop, genericSplitAt, genericIndex, genericReplicate
  )
where

import Data.Traversable
import Lab.Error (emptyList)
import Lab.Foldable
import Lab.Gen
import Lab.List
import Lab.Optional.List
import Lab.WideZips

infix 5 \\

uncons :: [a] -> Maybe (a, [a])
uncons [] = Nothing
uncons (x : xs) = Just (x, xs)

intersperse :: a -> [a] -> [a]
intersperse _ [] = []
intersperse separator (first : others) = first : go others
  where
    go [] = []
    go (x : xs) = separator : x : go xs

intercalate :: [a] -> [[a]] -> [a]
intercalate separator lists = concat (intersperse separator lists)

transpose :: [[a]] -> [[a]]
transpose rows = case filter (not . null) rows of
  [] -> []
  remaining -> map head remaining : transpose (map tail remaining)

subsequences :: [a] -> [[a]]
subsequences list = [] : inhabited list
  where
    inhabited [] = []
    inhabited (x : xs) = [x] : [zs | ys <- inhabited xs, zs <- [ys, x : ys]]

-- | In GHC's order: all that move only the first n elements come before any that move the next.
permutations :: [a] -> [[a]]
permutations list = list : go [] list
  where
    go _ [] = []
    go seen (x : xs) = [p | order <- permutations seen, p <- placed x order xs] ++ go (x : seen) xs
    placed _ [] _ = []
    placed x order@(y : ys) rest = (x : order ++ rest) : map (y :) (placed x ys rest)

foldl1' :: (a -> a -> a) -> [a] -> a
foldl1' f (x : xs) = foldl' f x xs
foldl1' _ [] = emptyList "foldl1'"

scanl' :: (b -> a -> b) -> b -> [a] -> [b]
scanl' f first list = go first list
  where
    go !total rest = total : case rest of
      [] -> []
      x : xs -> go (f total x) xs

{-# FUSE iterate' iterateGen' #-}
iterate' :: (a -> a) -> a -> [a]
iterate' f first = genToList (iterateGen' f first)

{-# INLINE iterateGen' #-}
iterateGen' :: (a -> a) -> a -> Gen a
iterateGen' f first = Gen (\step _ start ->
  let go !x s = step x s (\s' -> go (f x) s')
   in go first start)

dropWhileEnd :: (a -> Bool) -> [a] -> [a]
dropWhileEnd skip list = foldr (\x rest -> if skip x && null rest then [] else x : rest) [] list

group :: Eq a => [a] -> [[a]]
group list = groupBy (==) list

groupBy :: (a -> a -> Bool) -> [a] -> [[a]]
groupBy same list = go list
  where
    go [] = []
    go (x : xs) = let (run, rest) = span (same x) xs in (x : run) : go rest

{-# FUSE inits initsGen #-}
inits :: [a] -> [[a]]
inits list = genToList (initsGen list)

{-# INLINE initsGen #-}
initsGen :: [a] -> Gen [a]
initsGen list = Gen (\step done start ->
  let go !n rest s = step (take n list) s (\s' -> if null rest then done s' else go (n + 1) (tail rest) s')
   in go 0 list start)

{-# FUSE tails tailsGen #-}
tails :: [a] -> [[a]]
tails list = genToList (tailsGen list)

{-# INLINE tailsGen #-}
tailsGen :: [a] -> Gen [a]
tailsGen list = Gen (\step done start ->
  let go rest s = step rest s (\s' -> case rest of { [] -> done s'; _ : xs -> go xs s' })
   in go list start)

isPrefixOf :: Eq a => [a] -> [a] -> Bool
isPrefixOf [] _ = True
isPrefixOf _ [] = False
isPrefixOf (x : xs) (y : ys) = x == y && isPrefixOf xs ys

isSuffixOf :: Eq a => [a] -> [a] -> Bool
isSuffixOf suffix list = suffix == drop (length list - length suffix) list

isInfixOf :: Eq a => [a] -> [a] -> Bool
isInfixOf part list = any (isPrefixOf part) (tailsGen list)

isSubsequenceOf :: Eq a => [a] -> [a] -> Bool
isSubsequenceOf [] _ = True
isSubsequenceOf _ [] = False
isSubsequenceOf wanted@(x : xs) (y : ys) = isSubsequenceOf (if x == y then xs else wanted) ys

partition :: (a -> Bool) -> [a] -> ([a], [a])
partition test list = go list
  where
    go [] = ([], [])
    go (x : xs) = let (yes, no) = go xs in if test x then (x : yes, no) else (yes, x : no)

elemIndex :: Eq a => a -> [a] -> Maybe Int
elemIndex x list = findIndex (x ==) list

elemIndices :: Eq a => a -> [a] -> [Int]
elemIndices x list = findIndices (x ==) list

{-# FUSE findIndex findIndexGen #-}
findIndex :: (a -> Bool) -> [a] -> Maybe Int
findIndex test list = findIndexGen test (genFromList list)

{-# INLINE findIndexGen #-}
findIndexGen :: (a -> Bool) -> Gen a -> Maybe Int
findIndexGen test gen = runGen gen (\x !n next -> if test x then Just n else next (n + 1)) (\_ -> Nothing) 0

findIndices :: (a -> Bool) -> [a] -> [Int]
findIndices test list = go 0 list
  where
    go _ [] = []
    go !n (x : xs) = if test x then n : go (n + 1) xs else go (n + 1) xs

nub :: Eq a => [a] -> [a]
nub list = nubBy (==) list

nubBy :: (a -> a -> Bool) -> [a] -> [a]
nubBy same list = go [] list
  where
    go _ [] = []
    go seen (x : xs) = if any (\y -> same y x) seen then go seen xs else x : go (x : seen) xs

delete :: Eq a => a -> [a] -> [a]
delete x list = deleteBy (==) x list

deleteBy :: (a -> a -> Bool) -> a -> [a] -> [a]
deleteBy same x list = go list
  where
    go [] = []
    go (y : ys) = if same x y then ys else y : go ys

(\\) :: Eq a => [a] -> [a] -> [a]
xs \\ ys = deleteFirstsBy (==) xs ys

deleteFirstsBy :: (a -> a -> Bool) -> [a] -> [a] -> [a]
deleteFirstsBy same xs ys = foldl (\rest y -> deleteBy same y rest) xs ys

union :: Eq a => [a] -> [a] -> [a]
union xs ys = unionBy (==) xs ys

unionBy :: (a -> a -> Bool) -> [a] -> [a] -> [a]
unionBy same xs ys = xs ++ deleteFirstsBy same (nubBy same ys) xs

intersect :: Eq a => [a] -> [a] -> [a]
intersect xs ys = intersectBy (==) xs ys

intersectBy :: (a -> a -> Bool) -> [a] -> [a] -> [a]
intersectBy same xs ys = filter (\x -> any (same x) ys) xs

sort :: Ord a => [a] -> [a]
sort list = sortBy compare list

sortOn :: Ord b => (a -> b) -> [a] -> [a]
sortOn key list = map snd (sortBy (\(a, _) (b, _) -> compare a b) (map (\x -> let !k = key x in (k, x)) list))

-- | A stable merge sort that starts from the runs already in the list, so sorted input is linear.
{-# INLINE sortBy #-}
sortBy :: (a -> a -> Ordering) -> [a] -> [a]
sortBy order list = mergeAll (runs list)
  where
    after x y = case order x y of { GT -> True; _ -> False }
    runs (x : y : rest) = if after x y then falling y [x] rest else rising y [x] rest
    runs short = [short]
    falling x run (y : rest) | after x y = falling y (x : run) rest
    falling x run rest = (x : run) : runs rest
    rising x run (y : rest) | not (after x y) = rising y (x : run) rest
    rising x run rest = reverse (x : run) : runs rest
    mergeAll [sorted] = sorted
    mergeAll several = mergeAll (mergePairs several)
    mergePairs (xs : ys : rest) = merge xs ys : mergePairs rest
    mergePairs short = short
    merge left@(x : xs) right@(y : ys) = if after x y then y : merge left ys else x : merge xs right
    merge [] right = right
    merge left [] = left

insert :: Ord a => a -> [a] -> [a]
insert x list = insertBy compare x list

insertBy :: (a -> a -> Ordering) -> a -> [a] -> [a]
insertBy order x list = go list
  where
    go (y : ys) | GT <- order x y = y : go ys
    go rest = x : rest

genericLength :: Num i => [a] -> i
genericLength list = foldr (\_ n -> 1 + n) 0 list

-- | A count as an Int. No list is longer than the largest.
count :: Integral i => i -> Int
count n = fromInteger (max (-1) (min (toInteger n) (toInteger (maxBound :: Int))))

{-# INLINE genericTake #-}
genericTake :: Integral i => i -> [a] -> [a]
genericTake n list = take (count n) list

{-# INLINE genericDrop #-}
genericDrop :: Integral i => i -> [a] -> [a]
genericDrop n list = drop (count n) list

{-# INLINE genericSplitAt #-}
genericSplitAt :: Integral i => i -> [a] -> ([a], [a])
genericSplitAt n list = splitAt (count n) list

genericIndex :: Integral i => [a] -> i -> a
genericIndex list n
  | n < 0 = error "List.genericIndex: negative argument."
  | x : _ <- genericDrop n list = x
  | otherwise = error "List.genericIndex: index too large."

{-# INLINE genericReplicate #-}
genericReplicate :: Integral i => i -> a -> [a]
genericReplicate n x = replicate (count n) x
