-- | Structures that can be reduced to one value.
module Data.Foldable
  ( Foldable
      ( fold, foldMap, foldMap', foldr, foldr', foldl, foldl', foldr1, foldl1, toList, null, length,
        elem, maximum, minimum, sum, product
      ),
    foldrM, foldlM, traverse_, for_, sequenceA_, asum, mapM_, forM_, sequence_, msum,
    concat, concatMap, and, or, any, all, maximumBy, minimumBy, notElem, find
  )
where

import Lab.Foldable
import Lab.Monad

{-# INLINE foldrM #-}
foldrM :: (Foldable t, Monad m) => (a -> b -> m b) -> b -> t a -> m b
foldrM f end t = foldlM (\total x -> f x total) end (reverse (toList t))

{-# INLINE traverse_ #-}
traverse_ :: (Foldable t, Applicative f) => (a -> f b) -> t a -> f ()
traverse_ f t = foldr (\x rest -> f x *> rest) (pure ()) t

{-# INLINE for_ #-}
for_ :: (Foldable t, Applicative f) => t a -> (a -> f b) -> f ()
for_ t f = traverse_ f t

{-# INLINE sequenceA_ #-}
sequenceA_ :: (Foldable t, Applicative f) => t (f a) -> f ()
sequenceA_ t = traverse_ id t

{-# INLINE asum #-}
asum :: (Foldable t, Alternative f) => t (f a) -> f a
asum t = foldr (<|>) empty t

{-# INLINE msum #-}
msum :: (Foldable t, MonadPlus m) => t (m a) -> m a
msum t = asum t
