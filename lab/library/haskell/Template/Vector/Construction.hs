-- | The functions that build a vector.
module Lab.Vector.Variant.Construction where

import qualified Control.Monad as Monad
import qualified Data.List as List
import Lab.Gen
import Lab.IO (IO (..), effect)
import Lab.Primitive
import Lab.ST
import Lab.Twins
import Lab.Vector.Shared
import Lab.Vector.Variant.Consumption
import Lab.Vector.Variant.Storage
import Prelude
  ( Bool (..), Enum, Eq (..), Int, Maybe (..), Monad (..), Monoid, Num (..), Ord (..), Ordering, const, error, flip,
    fmap, fst, id, maybe, not, otherwise, seq, snd, ($!), (&&), (.), (||)
  )
import qualified Prelude

infixr 5 ++
infixl 9 //

-- | The generator must give at most @capacity@ elements.
{-# INLINE fillFrom #-}
fillFrom :: Unbox a => Int -> Gen a -> Vector a
fillFrom capacity gen = case allocate (max 0 capacity) of
  !vector -> runGen gen (\x !index next -> case store vector index x of () -> next (index + 1)) (`unsafeTake` vector) 0

-- | The capacity doubles whenever the vector is full.
{-# INLINE fromGen #-}
fromGen :: Unbox a => Gen a -> Vector a
fromGen gen = runGen gen append (\(vector, count) -> unsafeTake count vector) (allocate 4, 0)
  where
    append x (!old, !count) next =
      let !vector = if count < length old then old else copyInto (allocate (2 * count)) old
       in case store vector count x of () -> let !count' = count + 1 in next (vector, count')

-- | Copies @source@ to the start of a new vector.
{-# INLINE copyInto #-}
copyInto :: Unbox a => Vector a -> Vector a -> Vector a
copyInto !fresh source = case moveInto fresh 0 source of () -> fresh

{-# INLINE empty #-}
empty :: Unbox a => Vector a
empty = allocate 0

{-# INLINE singleton #-}
singleton :: Unbox a => a -> Vector a
singleton x = replicate 1 x

{-# INLINE replicate #-}
replicate :: Unbox a => Int -> a -> Vector a
replicate count x = generate count (\_ -> x)

{-# INLINE generate #-}
generate :: Unbox a => Int -> (Int -> a) -> Vector a
generate count f = case allocate (max 0 count) of
  !vector ->
    let go !index = if index >= count then vector else case store vector index (f index) of () -> go (index + 1)
     in go 0

{-# INLINE iterateN #-}
iterateN :: Unbox a => Int -> (a -> a) -> a -> Vector a
iterateN count f x = fillFrom count (takeGen count (iterateGen f x))

{-# INLINE unfoldr #-}
unfoldr :: Unbox a => (s -> Maybe (a, s)) -> s -> Vector a
unfoldr f seed = fromGen (unfoldrGen f seed)

{-# INLINE unfoldrN #-}
unfoldrN :: Unbox a => Int -> (s -> Maybe (a, s)) -> s -> Vector a
unfoldrN count f seed = fromGen (takeGen count (unfoldrGen f seed))

-- | Each element is computed from the vector of those before it.
{-# INLINE constructN #-}
constructN :: Unbox a => Int -> (Vector a -> a) -> Vector a
constructN count f = case allocate count of
  !vector -> case each (positions count) (\index -> store vector index $! f (unsafeTake index vector)) of () -> vector

{-# INLINE enumFromN #-}
enumFromN :: (Num a, Unbox a) => a -> Int -> Vector a
enumFromN start count = enumFromStepN start 1 count

{-# INLINE enumFromStepN #-}
enumFromStepN :: (Num a, Unbox a) => a -> a -> Int -> Vector a
enumFromStepN start step count = case allocate (max 0 count) of
  !vector ->
    let go !index !x = if index >= count then vector else case store vector index x of () -> go (index + 1) (x + step)
     in go 0 start

{-# INLINE enumFromTo #-}
enumFromTo :: (Enum a, Unbox a) => a -> a -> Vector a
enumFromTo low high = fromList [low .. high]

{-# INLINE enumFromThenTo #-}
enumFromThenTo :: (Enum a, Unbox a) => a -> a -> a -> Vector a
enumFromThenTo first second limit = fromList [first, second .. limit]

{-# FUSE fromList fromGen #-}
{-# INLINE fromList #-}
fromList :: Unbox a => [a] -> Vector a
fromList list = fromGen (genFromList list)

{-# INLINE fromListN #-}
fromListN :: Unbox a => Int -> [a] -> Vector a
fromListN count list = fillFrom count (takeGen count (genFromList list))

{-# INLINE cons #-}
cons :: Unbox a => a -> Vector a -> Vector a
cons x vector = singleton x ++ vector

{-# INLINE snoc #-}
snoc :: Unbox a => Vector a -> a -> Vector a
snoc vector x = vector ++ singleton x

{-# INLINE (++) #-}
(++) :: Unbox a => Vector a -> Vector a -> Vector a
front ++ back = concat [front, back]

{-# INLINE concat #-}
concat :: Unbox a => [Vector a] -> Vector a
concat parts = case allocate (List.sum (List.map length parts)) of
  !vector ->
    let go !_ [] = vector
        go index (part : rest) = case moveInto vector index part of () -> go (index + length part) rest
     in go 0 parts

{-# INLINE force #-}
{-# INLINE reverse #-}
force, reverse :: Unbox a => Vector a -> Vector a
force vector = copyInto (allocate (length vector)) vector
reverse vector = case allocate (length vector) of
  !result -> case each (indexedGen (,) vector) (\(index, x) -> store result (length vector - 1 - index) x) of () -> result

-- | Applies each update to a copy. @combine@ is given how to store the new value.
{-# INLINE updateCopy #-}
updateCopy :: Unbox a => ((a -> ()) -> a -> b -> ()) -> Vector a -> Gen (Int, b) -> Vector a
updateCopy combine vector updates = case force vector of
  !result ->
    let apply (index, y) = case checkIndex index (length result) of
          !checked -> case load result checked of Done x -> combine (store result checked) x y
     in case each updates apply of () -> result

{-# INLINE (//) #-}
(//) :: Unbox a => Vector a -> [(Int, a)] -> Vector a
vector // updates = updateCopy (\write _ new -> write new) vector (genFromList updates)

{-# INLINE update #-}
update :: (Unbox a, Unbox (Int, a)) => Vector a -> Vector (Int, a) -> Vector a
update vector updates = updateCopy (\write _ new -> write new) vector (elementsGen updates)

{-# INLINE accum #-}
accum :: Unbox a => (a -> b -> a) -> Vector a -> [(Int, b)] -> Vector a
accum f vector updates = updateCopy (\write x y -> write (f x y)) vector (genFromList updates)

{-# INLINE accumulate #-}
accumulate :: (Unbox a, Unbox b, Unbox (Int, b)) => (a -> b -> a) -> Vector a -> Vector (Int, b) -> Vector a
accumulate f vector updates = updateCopy (\write x y -> write (f x y)) vector (elementsGen updates)

{-# INLINE backpermute #-}
backpermute :: (Unbox a, Unbox Int) => Vector a -> Vector Int -> Vector a
backpermute vector indices = map (vector !) indices

{-# INLINE indexed #-}
indexed :: (Unbox a, Unbox (Int, a)) => Vector a -> Vector (Int, a)
indexed vector = imap (,) vector

{-# INLINE map #-}
map :: (Unbox a, Unbox b) => (a -> b) -> Vector a -> Vector b
map f vector = imap (\_ x -> f x) vector

{-# INLINE imap #-}
imap :: (Unbox a, Unbox b) => (Int -> a -> b) -> Vector a -> Vector b
imap f vector = fillFrom (length vector) (indexedGen f vector)

{-# INLINE concatMap #-}
concatMap :: (Unbox a, Unbox b) => (a -> Vector b) -> Vector a -> Vector b
concatMap f vector = concat (List.map f (toList vector))

{-# INLINE zipWith #-}
zipWith :: (Unbox a, Unbox b, Unbox c) => (a -> b -> c) -> Vector a -> Vector b -> Vector c
zipWith f xs ys = izipWith (\_ x y -> f x y) xs ys

{-# INLINE izipWith #-}
izipWith :: (Unbox a, Unbox b, Unbox c) => (Int -> a -> b -> c) -> Vector a -> Vector b -> Vector c
izipWith f xs ys = imap (\index x -> f index x (unsafeIndex ys index)) (take (length ys) xs)

{-# INLINE zipWith3 #-}
zipWith3 :: (Unbox a, Unbox b, Unbox c, Unbox d) => (a -> b -> c -> d) -> Vector a -> Vector b -> Vector c -> Vector d
zipWith3 f xs ys zs = izipWith (\index x y -> f x y (unsafeIndex zs index)) (take (length zs) xs) ys

{-# INLINE zip #-}
zip :: (Unbox a, Unbox b, Unbox (a, b)) => Vector a -> Vector b -> Vector (a, b)
zip xs ys = zipWith (,) xs ys

{-# INLINE zip3 #-}
zip3 :: (Unbox a, Unbox b, Unbox c, Unbox (a, b, c)) => Vector a -> Vector b -> Vector c -> Vector (a, b, c)
zip3 xs ys zs = zipWith3 (,,) xs ys zs

{-# INLINE unzip #-}
unzip :: (Unbox a, Unbox b, Unbox (a, b)) => Vector (a, b) -> (Vector a, Vector b)
unzip pairs = (map fst pairs, map snd pairs)

{-# INLINE filter #-}
filter :: Unbox a => (a -> Bool) -> Vector a -> Vector a
filter keep vector = fillFrom (length vector) (filterGen keep (elementsGen vector))

{-# INLINE ifilter #-}
ifilter :: Unbox a => (Int -> a -> Bool) -> Vector a -> Vector a
ifilter keep vector = imapMaybe (\index x -> if keep index x then Just x else Nothing) vector

{-# INLINE mapMaybe #-}
mapMaybe :: (Unbox a, Unbox b) => (a -> Maybe b) -> Vector a -> Vector b
mapMaybe f vector = imapMaybe (\_ x -> f x) vector

{-# INLINE imapMaybe #-}
imapMaybe :: (Unbox a, Unbox b) => (Int -> a -> Maybe b) -> Vector a -> Vector b
imapMaybe f vector = fillFrom (length vector) (genBind (indexedGen f vector) (maybe genEmpty genYield))

{-# INLINE uniq #-}
uniq :: (Eq a, Unbox a) => Vector a -> Vector a
uniq vector = ifilter (\index x -> index == 0 || x /= unsafeIndex vector (index - 1)) vector

{-# INLINE partition #-}
partition :: Unbox a => (a -> Bool) -> Vector a -> (Vector a, Vector a)
partition test vector = (filter test vector, filter (not . test) vector)

{-# INLINE findIndices #-}
findIndices :: (Unbox a, Unbox Int) => (a -> Bool) -> Vector a -> Vector Int
findIndices test vector = imapMaybe (\index x -> if test x then Just index else Nothing) vector

{-# INLINE elemIndices #-}
elemIndices :: (Eq a, Unbox a, Unbox Int) => a -> Vector a -> Vector Int
elemIndices x vector = findIndices (== x) vector

{-# INLINE scanl #-}
{-# INLINE scanl' #-}
{-# INLINE prescanl #-}
{-# INLINE prescanl' #-}
{-# INLINE postscanl #-}
{-# INLINE postscanl' #-}
scanl, scanl', prescanl, prescanl', postscanl, postscanl' :: (Unbox a, Unbox b) => (b -> a -> b) -> b -> Vector a -> Vector b
scanl f start vector = fillFrom (length vector + 1) (scanlGen f start (elementsGen vector))
scanl' f start vector = case allocate (length vector + 1) of
  !result ->
    let go !index !total = case store result index total of
          () -> if index == length vector then result else case load vector index of Done x -> go (index + 1) (f total x)
     in go 0 start
prescanl f start vector = init (scanl f start vector)
prescanl' f start vector = init (scanl' f start vector)
postscanl f start vector = tail (scanl f start vector)
postscanl' f start vector = tail (scanl' f start vector)

{-# INLINE scanl1 #-}
{-# INLINE scanl1' #-}
scanl1, scanl1' :: Unbox a => (a -> a -> a) -> Vector a -> Vector a
scanl1 f vector = maybe vector (\(x, rest) -> scanl f x rest) (uncons vector)
scanl1' f vector = maybe vector (\(x, rest) -> scanl' f x rest) (uncons vector)

{-# INLINE scanr #-}
{-# INLINE scanr' #-}
scanr, scanr' :: (Unbox a, Unbox b) => (a -> b -> b) -> b -> Vector a -> Vector b
scanr f end vector = reverse (scanl (flip f) end (reverse vector))
scanr' f end vector = reverse (scanl' (flip f) end (reverse vector))

{-# INLINE replicateM #-}
replicateM :: (Monad m, Unbox a) => Int -> m a -> m (Vector a)
replicateM count action = generateM count (\_ -> action)

{-# INLINE generateM #-}
generateM :: (Monad m, Unbox a) => Int -> (Int -> m a) -> m (Vector a)
generateM count f = fmap (reverse . fromListN count) (Monad.foldM (\done index -> fmap (: done) (f index)) [] (positions count))

{-# INLINE mapM #-}
mapM :: (Monad m, Unbox a, Unbox b) => (a -> m b) -> Vector a -> m (Vector b)
mapM f vector = imapM (\_ x -> f x) vector

{-# INLINE imapM #-}
imapM :: (Monad m, Unbox a, Unbox b) => (Int -> a -> m b) -> Vector a -> m (Vector b)
imapM f vector = generateM (length vector) (\index -> f index (unsafeIndex vector index))

{-# INLINE forM #-}
forM :: (Monad m, Unbox a, Unbox b) => Vector a -> (a -> m b) -> m (Vector b)
forM vector f = mapM f vector

{-# INLINE zipWithM_ #-}
zipWithM_ :: (Monad m, Unbox a, Unbox b) => (a -> b -> m c) -> Vector a -> Vector b -> m ()
zipWithM_ f xs ys = imapM_ (\index x -> f x (unsafeIndex ys index)) (take (length ys) xs)

{-# INLINE create #-}
create :: Unbox a => (forall s. ST s (MVector s a)) -> Vector a
create action = runST (fmap (\(Mutable vector) -> vector) action)

{-# INLINE modify #-}
modify :: Unbox a => (forall s. MVector s a -> ST s ()) -> Vector a -> Vector a
modify action vector = create (thaw vector >>= \mutable -> action mutable >> return mutable)

{-# INLINE freeze #-}
{-# INLINE unsafeFreeze #-}
freeze, unsafeFreeze :: (PrimMonad m, Unbox a) => MVector (PrimState m) a -> m (Vector a)
freeze (Mutable vector) = liftEffect (effect (\_ -> force vector))
unsafeFreeze (Mutable vector) = liftEffect (effect (\_ -> vector))

{-# INLINE thaw #-}
{-# INLINE unsafeThaw #-}
thaw, unsafeThaw :: (PrimMonad m, Unbox a) => Vector a -> m (MVector (PrimState m) a)
thaw vector = liftEffect (effect (\_ -> Mutable (force vector)))
unsafeThaw vector = liftEffect (effect (\_ -> Mutable vector))

{-# INLINE copy #-}
copy :: (PrimMonad m, Unbox a) => MVector (PrimState m) a -> Vector a -> m ()
copy (Mutable target) source
  | length target == length source = liftEffect (effect (\_ -> moveInto target 0 source))
  | otherwise = liftEffect (effect (\_ -> error "copy: length mismatch"))
