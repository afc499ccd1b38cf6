-- | The functions on mutable vectors.
module Lab.Vector.Variant.Mutable where

import Lab.IO (IO (..), effect)
import Lab.Primitive
import Lab.ST
import Lab.Vector.Shared
import qualified Lab.Vector.Variant.Construction as Vector
import qualified Lab.Vector.Variant.Consumption as Vector
import Lab.Vector.Variant.Storage hiding (length, unsafeSlice)
import qualified Lab.Vector.Variant.Storage as Vector
import Prelude hiding (drop, length, mapM_, null, read, replicate, splitAt, take)
import qualified Prelude

type IOVector = MVector RealWorld

type STVector s = MVector s

{-# INLINE length #-}
length :: MVector s a -> Int
length (Mutable vector) = Vector.length vector

{-# INLINE null #-}
null :: MVector s a -> Bool
null vector = length vector == 0

{-# INLINE slice #-}
{-# INLINE unsafeSlice #-}
slice, unsafeSlice :: Unbox a => Int -> Int -> MVector s a -> MVector s a
slice start count (Mutable vector) = Mutable (Vector.slice start count vector)
unsafeSlice start count (Mutable vector) = Mutable (Vector.unsafeSlice start count vector)

{-# INLINE take #-}
{-# INLINE drop #-}
take, drop :: Unbox a => Int -> MVector s a -> MVector s a
take n (Mutable vector) = Mutable (Vector.take n vector)
drop n (Mutable vector) = Mutable (Vector.drop n vector)

{-# INLINE splitAt #-}
splitAt :: Unbox a => Int -> MVector s a -> (MVector s a, MVector s a)
splitAt n vector = (take n vector, drop n vector)

{-# INLINE new #-}
{-# INLINE unsafeNew #-}
new, unsafeNew :: (PrimMonad m, Unbox a) => Int -> m (MVector (PrimState m) a)
new count = liftEffect (effect (\_ -> Mutable (allocateBlank count)))
unsafeNew count = new count

{-# INLINE replicate #-}
replicate :: (PrimMonad m, Unbox a) => Int -> a -> m (MVector (PrimState m) a)
replicate count x = generate count (\_ -> x)

{-# INLINE generate #-}
generate :: (PrimMonad m, Unbox a) => Int -> (Int -> a) -> m (MVector (PrimState m) a)
generate count f = liftEffect (effect (\_ -> Mutable (Vector.generate count f)))

{-# INLINE replicateM #-}
replicateM :: (PrimMonad m, Unbox a) => Int -> m a -> m (MVector (PrimState m) a)
replicateM count action = generateM count (\_ -> action)

{-# INLINE generateM #-}
generateM :: (PrimMonad m, Unbox a) => Int -> (Int -> m a) -> m (MVector (PrimState m) a)
generateM count f = do
  vector <- new (max 0 count)
  Prelude.mapM_ (\index -> f index >>= unsafeWrite vector index) (positions count)
  return vector

{-# INLINE clone #-}
clone :: (PrimMonad m, Unbox a) => MVector (PrimState m) a -> m (MVector (PrimState m) a)
clone (Mutable vector) = Vector.thaw vector

-- | A copy with room for @extra@ more elements.
{-# INLINE grow #-}
{-# INLINE unsafeGrow #-}
grow, unsafeGrow :: (PrimMonad m, Unbox a) => MVector (PrimState m) a -> Int -> m (MVector (PrimState m) a)
grow (Mutable vector) extra = liftEffect (effect (\_ ->
  Mutable (Vector.copyInto (allocateBlank (Vector.length vector + checkSlice extra 0 maxBound)) vector)))
unsafeGrow vector extra = grow vector extra

{-# INLINE read #-}
{-# INLINE unsafeRead #-}
read, unsafeRead :: (PrimMonad m, Unbox a) => MVector (PrimState m) a -> Int -> m a
read (Mutable vector) index = liftEffect (IO (\_ -> load vector $! checkIndex index (Vector.length vector)))
unsafeRead (Mutable vector) index = liftEffect (IO (\_ -> load vector index))

{-# INLINE write #-}
{-# INLINE unsafeWrite #-}
write, unsafeWrite :: (PrimMonad m, Unbox a) => MVector (PrimState m) a -> Int -> a -> m ()
write (Mutable vector) index x = liftEffect (effect (\_ -> (store vector $! checkIndex index (Vector.length vector)) x))
unsafeWrite (Mutable vector) index x = liftEffect (effect (\_ -> store vector index x))

{-# INLINE modify #-}
{-# INLINE unsafeModify #-}
modify, unsafeModify :: (PrimMonad m, Unbox a) => MVector (PrimState m) a -> (a -> a) -> Int -> m ()
modify vector f index = read vector index >>= \x -> unsafeWrite vector index (f x)
unsafeModify vector f index = unsafeRead vector index >>= \x -> unsafeWrite vector index (f x)

{-# INLINE exchange #-}
exchange :: (PrimMonad m, Unbox a) => MVector (PrimState m) a -> Int -> a -> m a
exchange vector index x = read vector index >>= \old -> unsafeWrite vector index x >> return old

{-# INLINE swap #-}
{-# INLINE unsafeSwap #-}
swap, unsafeSwap :: (PrimMonad m, Unbox a) => MVector (PrimState m) a -> Int -> Int -> m ()
swap vector i j = read vector i >>= exchange vector j >>= unsafeWrite vector i
unsafeSwap vector i j = do
  x <- unsafeRead vector i
  unsafeRead vector j >>= unsafeWrite vector i
  unsafeWrite vector j x

{-# INLINE set #-}
set :: (PrimMonad m, Unbox a) => MVector (PrimState m) a -> a -> m ()
set vector x = Prelude.mapM_ (\index -> unsafeWrite vector index x) (positions (length vector))

-- | The target comes first.
{-# INLINE copy #-}
{-# INLINE move #-}
{-# INLINE unsafeCopy #-}
copy, move, unsafeCopy :: (PrimMonad m, Unbox a) => MVector (PrimState m) a -> MVector (PrimState m) a -> m ()
copy target (Mutable source) = Vector.copy target source
move target source = copy target source
unsafeCopy target source = copy target source

{-# INLINE mapM_ #-}
mapM_ :: (PrimMonad m, Unbox a) => (a -> m b) -> MVector (PrimState m) a -> m ()
mapM_ f vector = Prelude.mapM_ (\index -> unsafeRead vector index >>= f) (positions (length vector))

{-# INLINE forM_ #-}
forM_ :: (PrimMonad m, Unbox a) => MVector (PrimState m) a -> (a -> m b) -> m ()
forM_ vector f = mapM_ f vector
