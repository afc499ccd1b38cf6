-- | Vectors of lazy elements of any type. Import it qualified.
module Data.Vector
  ( Vector, MVector, sequence, sequence_, catMaybes, length, unsafeSlice, convert,
    module Lab.Vector.Boxed.Construction, module Lab.Vector.Boxed.Consumption
  )
where

import qualified Control.Applicative as Class
import Control.Monad (MonadPlus, ap)
import Data.Vector.Generic (convert)
import qualified Lab.Foldable as Class
import qualified Lab.Vector.Boxed.Consumption as Internal (elementsGen)
import Lab.Vector.Boxed.Construction hiding (copyInto, fillFrom, fromGen, updateCopy)
import Lab.Vector.Boxed.Consumption hiding (elementsGen, indexedGen)
import Lab.Vector.Boxed.Storage
import Prelude (Applicative (..), Foldable, Functor (..), Maybe, Monad (..), MonadFail (..), Traversable (traverse), id)

sequence :: Monad m => Vector (m a) -> m (Vector a)
sequence actions = mapM id actions

sequence_ :: Monad m => Vector (m a) -> m ()
sequence_ actions = mapM_ id actions

catMaybes :: Vector (Maybe a) -> Vector a
catMaybes vector = mapMaybe id vector

instance Functor Vector where
  fmap f vector = map f vector

instance Foldable Vector where
  {-# INLINE foldl' #-}
  {-# INLINE toGen #-}
  foldr f end vector = foldr f end vector
  foldl' f start vector = foldl' f start vector
  length vector = length vector
  null vector = null vector
  toGen vector = Internal.elementsGen vector

instance Traversable Vector where
  traverse f vector = fmap (fromListN (length vector)) (traverse f (toList vector))

instance Applicative Vector where
  pure x = singleton x
  fs <*> xs = ap fs xs

instance Monad Vector where
  vector >>= f = concatMap f vector

instance MonadFail Vector where
  fail _ = empty

instance Class.Alternative Vector where
  empty = empty
  xs <|> ys = xs ++ ys

instance MonadPlus Vector
