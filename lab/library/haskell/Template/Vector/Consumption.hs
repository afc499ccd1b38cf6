-- | The functions that read or slice a vector.
module Lab.Vector.Variant.Consumption where

import qualified Data.Foldable as Foldable
import qualified Data.List as List
import Lab.Gen
import Lab.Vector.Shared
import Lab.Vector.Variant.Storage
import Prelude
  ( Bool (..), Enum, Eq (..), Int, Maybe (..), Monad (..), Monoid, Num (..), Ord (..), Ordering, const, error, flip,
    fmap, fst, id, maybe, not, otherwise, seq, snd, ($!), (&&), (.), (||)
  )
import qualified Prelude

infixl 9 !, !?

{-# INLINE indexedGen #-}
indexedGen :: Unbox a => (Int -> a -> b) -> Vector a -> Gen b
indexedGen f vector = Gen (\step done start ->
  let go !index s
        | index >= length vector = done s
        | otherwise = case load vector index of Done x -> step (f index x) s (\s' -> go (index + 1) s')
   in go 0 start)

{-# INLINE elementsGen #-}
elementsGen :: Unbox a => Vector a -> Gen a
elementsGen vector = indexedGen (\_ x -> x) vector

{-# FUSE toList elementsGen #-}
{-# INLINE toList #-}
toList :: Unbox a => Vector a -> [a]
toList vector = genToList (elementsGen vector)

{-# INLINE null #-}
null :: Unbox a => Vector a -> Bool
null vector = length vector == 0

{-# INLINE (!) #-}
{-# INLINE unsafeIndex #-}
(!), unsafeIndex :: Unbox a => Vector a -> Int -> a
vector ! index = unsafeIndex vector $! checkIndex index (length vector)
unsafeIndex vector index = case load vector index of Done x -> x

{-# INLINE (!?) #-}
(!?) :: Unbox a => Vector a -> Int -> Maybe a
vector !? index
  | index >= 0 && index < length vector, Done x <- load vector index = Just x
  | otherwise = Nothing

{-# INLINE head #-}
{-# INLINE last #-}
{-# INLINE unsafeHead #-}
{-# INLINE unsafeLast #-}
head, last, unsafeHead, unsafeLast :: Unbox a => Vector a -> a
head vector = vector ! 0
last vector = vector ! (length vector - 1)
unsafeHead vector = unsafeIndex vector 0
unsafeLast vector = unsafeIndex vector (length vector - 1)

{-# INLINE slice #-}
slice :: Unbox a => Int -> Int -> Vector a -> Vector a
slice start count vector = unsafeSlice (checkSlice start count (length vector)) count vector

{-# INLINE init #-}
{-# INLINE tail #-}
init, tail :: Unbox a => Vector a -> Vector a
init vector = slice 0 (length vector - 1) vector
tail vector = slice 1 (length vector - 1) vector

{-# INLINE take #-}
{-# INLINE drop #-}
{-# INLINE unsafeTake #-}
{-# INLINE unsafeDrop #-}
take, drop, unsafeTake, unsafeDrop :: Unbox a => Int -> Vector a -> Vector a
take n vector = unsafeTake (max 0 (min n (length vector))) vector
drop n vector = unsafeDrop (max 0 (min n (length vector))) vector
unsafeTake n vector = unsafeSlice 0 n vector
unsafeDrop n vector = unsafeSlice n (length vector - n) vector

{-# INLINE splitAt #-}
splitAt :: Unbox a => Int -> Vector a -> (Vector a, Vector a)
splitAt n vector = (take n vector, drop n vector)

{-# INLINE uncons #-}
uncons :: Unbox a => Vector a -> Maybe (a, Vector a)
uncons vector = fmap (\x -> (x, unsafeDrop 1 vector)) (vector !? 0)

{-# INLINE unsnoc #-}
unsnoc :: Unbox a => Vector a -> Maybe (Vector a, a)
unsnoc vector = fmap (\x -> (init vector, x)) (vector !? (length vector - 1))

{-# INLINE takeWhile #-}
{-# INLINE dropWhile #-}
takeWhile, dropWhile :: Unbox a => (a -> Bool) -> Vector a -> Vector a
takeWhile test vector = fst (span test vector)
dropWhile test vector = snd (span test vector)

{-# INLINE span #-}
{-# INLINE break #-}
span, break :: Unbox a => (a -> Bool) -> Vector a -> (Vector a, Vector a)
span test vector = break (not . test) vector
break test vector = (`splitAt` vector) $! maybe (length vector) id (findIndex test vector)

{-# INLINE elem #-}
{-# INLINE notElem #-}
elem, notElem :: (Eq a, Unbox a) => a -> Vector a -> Bool
elem x vector = any (== x) vector
notElem x vector = not (elem x vector)

{-# INLINE find #-}
find :: Unbox a => (a -> Bool) -> Vector a -> Maybe a
find test vector = List.find test (elementsGen vector)

{-# INLINE findIndex #-}
findIndex :: Unbox a => (a -> Bool) -> Vector a -> Maybe Int
findIndex test vector = fmap fst (List.find (test . snd) (indexedGen (,) vector))

{-# INLINE elemIndex #-}
elemIndex :: (Eq a, Unbox a) => a -> Vector a -> Maybe Int
elemIndex x vector = findIndex (== x) vector

{-# INLINE foldl #-}
{-# INLINE foldl' #-}
foldl, foldl' :: Unbox a => (b -> a -> b) -> b -> Vector a -> b
foldl f start vector = List.foldl f start (elementsGen vector)
foldl' f start vector = List.foldl' f start (elementsGen vector)

{-# INLINE foldr #-}
{-# INLINE foldr' #-}
foldr, foldr' :: Unbox a => (a -> b -> b) -> b -> Vector a -> b
foldr f end vector = List.foldr f end (elementsGen vector)
foldr' f end vector = ifoldr' (\_ -> f) end vector

{-# INLINE foldl1 #-}
{-# INLINE foldl1' #-}
{-# INLINE foldr1 #-}
foldl1, foldl1', foldr1 :: Unbox a => (a -> a -> a) -> Vector a -> a
foldl1 f vector = maybe (emptyVector "foldl1") (\(x, rest) -> foldl f x rest) (uncons vector)
foldl1' f vector = maybe (emptyVector "foldl1'") (\(x, rest) -> foldl' f x rest) (uncons vector)
foldr1 f vector = maybe (emptyVector "foldr1") (\(rest, x) -> foldr f x rest) (unsnoc vector)

{-# INLINE ifoldl #-}
{-# INLINE ifoldl' #-}
ifoldl, ifoldl' :: Unbox a => (b -> Int -> a -> b) -> b -> Vector a -> b
ifoldl f start vector = List.foldl (\total (index, x) -> f total index x) start (indexedGen (,) vector)
ifoldl' f start vector = List.foldl' (\total (index, x) -> f total index x) start (indexedGen (,) vector)

{-# INLINE ifoldr #-}
{-# INLINE ifoldr' #-}
ifoldr, ifoldr' :: Unbox a => (Int -> a -> b -> b) -> b -> Vector a -> b
ifoldr f end vector = List.foldr (\(index, x) -> f index x) end (indexedGen (,) vector)
ifoldr' f end vector = go (length vector - 1) end
  where
    go !index !total = if index < 0 then total else case load vector index of Done x -> go (index - 1) (f index x total)

{-# INLINE foldMap #-}
foldMap :: (Monoid m, Unbox a) => (a -> m) -> Vector a -> m
foldMap f vector = Foldable.foldMap f (elementsGen vector)

{-# INLINE all #-}
{-# INLINE any #-}
all, any :: Unbox a => (a -> Bool) -> Vector a -> Bool
all test vector = List.all test (elementsGen vector)
any test vector = List.any test (elementsGen vector)

{-# INLINE and #-}
{-# INLINE or #-}
and, or :: Unbox Bool => Vector Bool -> Bool
and vector = all id vector
or vector = any id vector

{-# INLINE sum #-}
{-# INLINE product #-}
sum, product :: (Num a, Unbox a) => Vector a -> a
sum vector = foldl' (+) 0 vector
product vector = foldl' (*) 1 vector

{-# INLINE maximum #-}
{-# INLINE minimum #-}
maximum, minimum :: (Ord a, Unbox a) => Vector a -> a
maximum vector = foldl1' max vector
minimum vector = foldl1' min vector

{-# INLINE maximumBy #-}
{-# INLINE minimumBy #-}
maximumBy, minimumBy :: Unbox a => (a -> a -> Ordering) -> Vector a -> a
maximumBy order vector = List.maximumBy order (elementsGen vector)
minimumBy order vector = List.minimumBy order (elementsGen vector)

-- | Of equal elements, the first.
{-# INLINE maxIndex #-}
{-# INLINE minIndex #-}
maxIndex, minIndex :: (Ord a, Unbox a) => Vector a -> Int
maxIndex vector = minIndexBy (flip compare) vector
minIndex vector = minIndexBy compare vector

{-# INLINE maxIndexBy #-}
{-# INLINE minIndexBy #-}
maxIndexBy, minIndexBy :: Unbox a => (a -> a -> Ordering) -> Vector a -> Int
maxIndexBy order vector = minIndexBy (flip order) vector
minIndexBy order vector = fst (List.minimumBy (\(_, x) (_, y) -> order x y) (indexedGen (,) vector))

{-# INLINE mapM_ #-}
mapM_ :: (Monad m, Unbox a) => (a -> m b) -> Vector a -> m ()
mapM_ f vector = Prelude.mapM_ f (elementsGen vector)

{-# INLINE forM_ #-}
forM_ :: (Monad m, Unbox a) => Vector a -> (a -> m b) -> m ()
forM_ vector f = mapM_ f vector

{-# INLINE imapM_ #-}
imapM_ :: (Monad m, Unbox a) => (Int -> a -> m b) -> Vector a -> m ()
imapM_ f vector = Prelude.mapM_ (\(index, x) -> f index x) (indexedGen (,) vector)

{-# INLINE iforM_ #-}
iforM_ :: (Monad m, Unbox a) => Vector a -> (Int -> a -> m b) -> m ()
iforM_ vector f = imapM_ f vector

{-# INLINE foldM #-}
{-# INLINE foldM' #-}
foldM, foldM' :: (Monad m, Unbox a) => (b -> a -> m b) -> b -> Vector a -> m b
foldM f start vector = Foldable.foldlM f start (elementsGen vector)
foldM' f start vector = foldM (\ !total x -> f total x) start vector

{-# INLINE foldM_ #-}
foldM_ :: (Monad m, Unbox a) => (b -> a -> m b) -> b -> Vector a -> m ()
foldM_ f start vector = foldM f start vector >> return ()
