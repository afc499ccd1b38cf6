{-# LANGUAGE NoImplicitPrelude #-}

-- | Foldable, and the functions over it.
--
-- The hidden method 'toGen' is how @any@ and @mapM_@ stop early under strict evaluation, where
-- 'foldr' would visit every element first.
module Lab.Foldable where

import Lab.Base
import Lab.Eq
import Lab.Error
import Lab.Gen
import Lab.List
import Lab.Monad
import Lab.Num

infix 4 `elem`, `notElem`

newtype Endo a = Endo {appEndo :: a -> a}

instance Semigroup (Endo a) where
  Endo f <> Endo g = Endo (f . g)
  stimes n f = stimesMonoid n f

instance Monoid (Endo a) where
  mempty = Endo id

class Foldable t where
  fold :: Monoid m => t m -> m
  foldMap :: Monoid m => (a -> m) -> t a -> m
  foldMap' :: Monoid m => (a -> m) -> t a -> m
  foldr :: (a -> b -> b) -> b -> t a -> b
  foldr' :: (a -> b -> b) -> b -> t a -> b
  foldl :: (b -> a -> b) -> b -> t a -> b
  foldl' :: (b -> a -> b) -> b -> t a -> b
  foldr1 :: (a -> a -> a) -> t a -> a
  foldl1 :: (a -> a -> a) -> t a -> a
  toList :: t a -> [a]
  null :: t a -> Bool
  length :: t a -> Int
  elem :: Eq a => a -> t a -> Bool
  maximum :: Ord a => t a -> a
  minimum :: Ord a => t a -> a
  sum :: Num a => t a -> a
  product :: Num a => t a -> a
  toGen :: t a -> Gen a
  fold t = foldMap id t
  foldMap f t = foldr (\x rest -> mappend (f x) rest) mempty t
  foldMap' f t = foldl' (\total x -> total <> f x) mempty t
  foldr f end t = appEndo (foldMap (\x -> Endo (f x)) t) end
  foldr' f end t = foldl' (\total x -> f x total) end (reverse (toList t))
  foldl f start t = foldl f start (toGen t)
  foldl' f start t = foldl' f start (toGen t)
  foldr1 f t = fromMaybe (emptyStructure "foldr1") (reduceRight f t)
  foldl1 f t = fromMaybe (emptyStructure "foldl1") (reduceLeft f (toGen t))
  toList t = foldr (:) [] t
  null t = null (toGen t)
  length t = foldl' (\n _ -> n + 1) 0 t
  elem x t = elem x (toGen t)
  maximum t = fromMaybe (emptyStructure "maximum") (reduceLeft' (\a b -> if a >= b then a else b) (toGen t))
  minimum t = fromMaybe (emptyStructure "minimum") (reduceLeft' (\a b -> if a <= b then a else b) (toGen t))
  sum t = foldl' (+) 0 t
  product t = foldl' (*) 1 t
  toGen t = genFromList (foldr (:) [] t)

{-# INLINE reduceRight #-}
reduceRight :: Foldable t => (a -> a -> a) -> t a -> Maybe a
reduceRight f t = foldr (\x later -> Just (maybe x (f x) later)) Nothing t

{-# INLINE reduceLeft #-}
reduceLeft :: (a -> a -> a) -> Gen a -> Maybe a
reduceLeft f gen = runGen gen (\x seen next -> next (Just (maybe x (\total -> f total x) seen))) id Nothing

{-# INLINE reduceLeft' #-}
reduceLeft' :: (a -> a -> a) -> Gen a -> Maybe a
reduceLeft' f gen = runGen gen (\x seen next -> next $! Just $! maybe x (\total -> f total x) seen) id Nothing

-- A generator stands for a list, so it fails in a list's words.
instance Foldable Gen where
  {-# INLINE fold #-}
  {-# INLINE foldMap #-}
  {-# INLINE foldMap' #-}
  {-# INLINE foldr #-}
  {-# INLINE foldr' #-}
  {-# INLINE foldl #-}
  {-# INLINE foldl' #-}
  {-# INLINE foldr1 #-}
  {-# INLINE foldl1 #-}
  {-# INLINE toList #-}
  {-# INLINE null #-}
  {-# INLINE length #-}
  {-# INLINE elem #-}
  {-# INLINE maximum #-}
  {-# INLINE minimum #-}
  {-# INLINE sum #-}
  {-# INLINE product #-}
  {-# INLINE toGen #-}
  fold gen = foldr mappend mempty gen
  foldMap f gen = foldr (\x rest -> mappend (f x) rest) mempty gen
  foldMap' f gen = foldl' (\total x -> total <> f x) mempty gen
  foldr f end gen = runGen gen (\x s next -> f x (next s)) (\_ -> end) ()
  foldr' f end gen = runGen gen (\x s next -> f x $! next s) (\_ -> end) ()
  foldl f start gen = runGen gen (\x total next -> next (f total x)) id start
  foldl' f start gen = runGen gen (\x !total next -> next (f total x)) id start
  foldr1 f gen = fromMaybe (emptyList "foldr1") (reduceRight f gen)
  foldl1 f gen = fromMaybe (emptyList "foldl1") (reduceLeft f gen)
  toList gen = genToList gen
  null gen = runGen gen (\_ _ _ -> False) (\_ -> True) ()
  length gen = foldl' (\n _ -> n + 1) 0 gen
  elem x gen = runGen gen (\y s next -> x == y || next s) (\_ -> False) ()
  maximum gen = fromMaybe (emptyList "maximum") (reduceLeft' max gen)
  minimum gen = fromMaybe (emptyList "minimum") (reduceLeft' min gen)
  sum gen = foldl' (+) 0 gen
  product gen = foldl' (*) 1 gen
  toGen gen = gen

instance Foldable [] where
  {-# INLINE foldMap #-}
  {-# INLINE foldr #-}
  {-# INLINE foldl #-}
  {-# INLINE foldl' #-}
  {-# INLINE maximum #-}
  {-# INLINE minimum #-}
  {-# INLINE sum #-}
  {-# INLINE product #-}
  {-# INLINE toGen #-}
  foldMap f list = foldMap f (genFromList list)
  foldr f end list = go list
    where
      go [] = end
      go (x : xs) = f x (go xs)
  foldl f start list = go start list
    where
      go total [] = total
      go total (x : xs) = go (f total x) xs
  foldl' f start list = go start list
    where
      go !total [] = total
      go !total (x : xs) = go (f total x) xs
  foldr1 f list = go list
    where
      go [x] = x
      go (x : xs) = f x (go xs)
      go [] = emptyList "foldr1"
  foldl1 f (x : xs) = foldl f x xs
  foldl1 _ [] = emptyList "foldl1"
  toList list = list
  null [] = True
  null _ = False
  maximum (x : xs) = foldl' max x xs
  maximum [] = emptyList "maximum"
  minimum (x : xs) = foldl' min x xs
  minimum [] = emptyList "minimum"
  sum list = foldl' (+) 0 list
  product list = foldl' (*) 1 list
  toGen list = genFromList list

instance Foldable NonEmpty where
  foldr f end (x :| xs) = f x (foldr f end xs)
  toList (x :| xs) = x : xs
  toGen (x :| xs) = genFromList (x : xs)

instance Foldable Maybe where
  foldMap f m = maybe mempty f m
  foldr f end m = maybe end (\x -> f x end) m
  toGen m = maybe genEmpty genYield m

instance Foldable (Either e) where
  foldMap f m = either (\_ -> mempty) f m
  foldr f end m = either (\_ -> end) (\x -> f x end) m

instance Foldable ((,) a) where
  foldMap f (_, x) = f x
  foldr f end (_, x) = f x end

{-# INLINE any #-}
any :: Foldable t => (a -> Bool) -> t a -> Bool
any test t = runGen (toGen t) (\x s next -> test x || next s) (\_ -> False) ()

{-# INLINE all #-}
all :: Foldable t => (a -> Bool) -> t a -> Bool
all test t = runGen (toGen t) (\x s next -> test x && next s) (\_ -> True) ()

{-# INLINE or #-}
or :: Foldable t => t Bool -> Bool
or t = any id t

{-# INLINE and #-}
and :: Foldable t => t Bool -> Bool
and t = all id t

{-# INLINE notElem #-}
notElem :: (Foldable t, Eq a) => a -> t a -> Bool
notElem x t = not (elem x t)

{-# INLINE find #-}
find :: Foldable t => (a -> Bool) -> t a -> Maybe a
find test t = runGen (toGen t) (\x s next -> if test x then Just x else next s) (\_ -> Nothing) ()

{-# FUSE concatMap concatMapGen #-}
{-# INLINE concatMap #-}
concatMap :: Foldable t => (a -> [b]) -> t a -> [b]
concatMap f t = genToList (concatMapGen f t)

{-# INLINE concatMapGen #-}
concatMapGen :: Foldable t => (a -> [b]) -> t a -> Gen b
concatMapGen f t = genBind (toGen t) (\x -> genFromList (f x))

{-# FUSE concat concatGen #-}
{-# INLINE concat #-}
concat :: Foldable t => t [a] -> [a]
concat t = genToList (concatGen t)

{-# INLINE concatGen #-}
concatGen :: Foldable t => t [a] -> Gen a
concatGen t = genBind (toGen t) genFromList

{-# INLINE maximumBy #-}
maximumBy :: Foldable t => (a -> a -> Ordering) -> t a -> a
maximumBy order t = fromMaybe (emptyStructure "maximumBy") (reduceLeft' larger (toGen t))
  where
    larger x y = case order x y of { GT -> x; _ -> y }

{-# INLINE minimumBy #-}
minimumBy :: Foldable t => (a -> a -> Ordering) -> t a -> a
minimumBy order t = fromMaybe (emptyStructure "minimumBy") (reduceLeft' smaller (toGen t))
  where
    smaller x y = case order x y of { GT -> y; _ -> x }

{-# INLINE mapM_ #-}
mapM_ :: (Foldable t, Monad m) => (a -> m b) -> t a -> m ()
mapM_ f t = runGen (toGen t) (\x s next -> f x >>= \_ -> next s) (\_ -> return ()) ()

{-# INLINE forM_ #-}
forM_ :: (Foldable t, Monad m) => t a -> (a -> m b) -> m ()
forM_ t f = mapM_ f t

{-# INLINE sequence_ #-}
sequence_ :: (Foldable t, Monad m) => t (m a) -> m ()
sequence_ t = mapM_ id t

{-# INLINE foldlM #-}
foldlM :: (Foldable t, Monad m) => (b -> a -> m b) -> b -> t a -> m b
foldlM f start t = runGen (toGen t) (\x total next -> f total x >>= next) return start
