-- | Monads, and loops over them.
module Control.Monad
  ( Functor (..), Monad (..), MonadFail (..), MonadPlus (..),
    mapM, mapM_, forM, forM_, sequence, sequence_, (=<<), (>=>), (<=<), forever, void,
    join, msum, mfilter, filterM, mapAndUnzipM, zipWithM, zipWithM_, foldM, foldM_,
    replicateM, replicateM_, guard, when, unless,
    liftM, liftM2, liftM3, liftM4, liftM5, ap, (<$!>), (<$>)
  )
where

import Data.Foldable
import Data.Functor
import Data.Traversable
import Lab.Gen
import Lab.Monad
import Lab.Twins

infixr 1 >=>, <=<
infixl 4 <$!>

{-# BRANCH when #-}
when :: Applicative f => Bool -> f () -> f ()
when test action = if test then action else pure ()

{-# BRANCH unless #-}
unless :: Applicative f => Bool -> f () -> f ()
unless test action = if test then pure () else action

{-# INLINE guard #-}
guard :: Alternative f => Bool -> f ()
guard test = if test then pure () else empty

{-# INLINE (>=>) #-}
(>=>) :: Monad m => (a -> m b) -> (b -> m c) -> a -> m c
f >=> g = \x -> f x >>= g

{-# INLINE (<=<) #-}
(<=<) :: Monad m => (b -> m c) -> (a -> m b) -> a -> m c
g <=< f = f >=> g

{-# INLINE join #-}
join :: Monad m => m (m a) -> m a
join m = m >>= id

-- | GHC asks only for Applicative, but a strict @*>@ would need the endless rest first.
{-# INLINE forever #-}
forever :: Monad m => m a -> m b
forever action = go ()
  where
    go () = action >>= \_ -> go ()

{-# INLINE mfilter #-}
mfilter :: MonadPlus m => (a -> Bool) -> m a -> m a
mfilter keep m = m >>= \x -> if keep x then return x else mzero

{-# INLINE filterM #-}
filterM :: Applicative m => (a -> m Bool) -> [a] -> m [a]
filterM keep list = foldr (\x rest -> liftA2 (\kept xs -> if kept then x : xs else xs) (keep x) rest) (pure []) list

{-# INLINE mapAndUnzipM #-}
mapAndUnzipM :: Applicative m => (a -> m (b, c)) -> [a] -> m ([b], [c])
mapAndUnzipM f list = fmap unzip (traverse f list)

{-# FUSE zipWithM zipWithMGen #-}
{-# INLINE zipWithM #-}
zipWithM :: Applicative m => (a -> b -> m c) -> [a] -> [b] -> m [c]
zipWithM f xs ys = zipWithMGen f (genFromList xs) ys

{-# INLINE zipWithMGen #-}
zipWithMGen :: Applicative m => (a -> b -> m c) -> Gen a -> [b] -> m [c]
zipWithMGen f gen ys = foldr (liftA2 (:)) (pure []) (zipWithLeftGen f gen ys)

{-# FUSE zipWithM_ zipWithMGen_ #-}
{-# INLINE zipWithM_ #-}
zipWithM_ :: Applicative m => (a -> b -> m c) -> [a] -> [b] -> m ()
zipWithM_ f xs ys = zipWithMGen_ f (genFromList xs) ys

{-# INLINE zipWithMGen_ #-}
zipWithMGen_ :: Applicative m => (a -> b -> m c) -> Gen a -> [b] -> m ()
zipWithMGen_ f gen ys = sequenceA_ (zipWithLeftGen f gen ys)

{-# INLINE foldM #-}
foldM :: (Foldable t, Monad m) => (b -> a -> m b) -> b -> t a -> m b
foldM f start t = foldlM f start t

{-# INLINE foldM_ #-}
foldM_ :: (Foldable t, Monad m) => (b -> a -> m b) -> b -> t a -> m ()
foldM_ f start t = foldlM f start t >> return ()

replicateM :: Applicative m => Int -> m a -> m [a]
replicateM count action = go count
  where
    go n = if n <= 0 then pure [] else liftA2 (:) action (go (n - 1))

replicateM_ :: Applicative m => Int -> m a -> m ()
replicateM_ count action = go count
  where
    go n = if n <= 0 then pure () else action *> go (n - 1)

{-# INLINE liftM #-}
liftM :: Monad m => (a -> r) -> m a -> m r
liftM f m = m >>= \x -> return (f x)

{-# INLINE liftM2 #-}
liftM2 :: Monad m => (a -> b -> r) -> m a -> m b -> m r
liftM2 f a b = a >>= \x -> liftM (f x) b

{-# INLINE liftM3 #-}
liftM3 :: Monad m => (a -> b -> c -> r) -> m a -> m b -> m c -> m r
liftM3 f a b c = a >>= \x -> liftM2 (f x) b c

liftM4 :: Monad m => (a -> b -> c -> d -> r) -> m a -> m b -> m c -> m d -> m r
liftM4 f a b c d = a >>= \x -> liftM3 (f x) b c d

liftM5 :: Monad m => (a -> b -> c -> d -> e -> r) -> m a -> m b -> m c -> m d -> m e -> m r
liftM5 f a b c d e = a >>= \x -> liftM4 (f x) b c d e

{-# INLINE ap #-}
ap :: Monad m => m (a -> b) -> m a -> m b
ap mf m = mf >>= \f -> liftM f m

{-# INLINE (<$!>) #-}
(<$!>) :: Monad m => (a -> b) -> m a -> m b
f <$!> m = m >>= \x -> return $! f x
