-- | The class of mutable arrays, and its instances. Each is an immutable array that is written in place.
module Lab.Mutable (MArray (..), STArray (..), STUArray (..), IOArray, IOUArray, Element (..), unsetElement) where

import Data.Ix
import Lab.Array
import Lab.Gen
import Lab.IO (Done (..), IO (..))
import Lab.Prim
import Lab.ST
import Lab.Unbox
import Lab.Unboxed hiding (bounds)

class Monad m => MArray a e m where
  getBounds :: Ix i => a i e -> m (i, i)
  getNumElements :: Ix i => a i e -> m Int
  newArray :: Ix i => (i, i) -> e -> m (a i e)
  newArray_ :: Ix i => (i, i) -> m (a i e)
  unsafeRead :: Ix i => a i e -> Int -> m e
  unsafeWrite :: Ix i => a i e -> Int -> e -> m ()

  -- | These two copy.
  snapshot :: a i e -> m (Array i e)
  restore :: Array i e -> m (a i e)

-- | Matching on it reads a slot without evaluating the element, under lazy evaluation too.
data Element e = Unset | Element e

newtype STArray s i e = STArray (Array i (Element e))

newtype STUArray s i e = STUArray (UArray i e)

newtype IOArray i e = IOArray (STArray RealWorld i e)

newtype IOUArray i e = IOUArray (STUArray RealWorld i e)

-- | Computes a value each time that the action runs, and at that moment.
{-# INLINE now #-}
now :: (() -> a) -> ST s a
now compute = ST (IO (\unit -> Done $! compute unit))

{-# INLINE uniform #-}
uniform :: Ix i => (i, i) -> e -> Array i e
uniform extent@(low, high) !x = let size = sizeOf extent in Array low high size (filled size x) Everywhere

slotsOf :: Array i e -> Slots e
slotsOf (Array _ _ _ slots _) = slots

instance MArray (STArray s) e (ST s) where
  {-# INLINE getBounds #-}
  {-# INLINE getNumElements #-}
  {-# INLINE unsafeRead #-}
  {-# INLINE unsafeWrite #-}
  getBounds (STArray a) = return $! bounds a
  getNumElements (STArray a) = return $! length a
  newArray extent x = now (\_ -> STArray (uniform extent (Element x)))
  newArray_ extent = now (\_ -> STArray (uniform extent Unset))
  unsafeRead (STArray a) k = now (\_ -> primSlotsRead (slotsOf a) k) >>= \case
    Element x -> return x
    Unset -> return (unsetElement ())
  unsafeWrite (STArray a) k x = now (\_ -> primSlotsWrite (slotsOf a) k $! Element x)
  snapshot (STArray a) = now (\_ -> setElements a)
  restore (Array low high size slots written) =
    now (\_ -> STArray (fromGen low high size (mapGen wrap (positions size))))
    where
      wrap k = if isWritten written k then Element (primSlotsRead slots k) else Unset

{-# NOINLINE unsetElement #-}
unsetElement :: () -> a
unsetElement _ = error "MArray: undefined array element"

setElements :: Array i (Element e) -> Array i e
setElements (Array low high size elements _) =
  let !slots = primSlotsNew size
      !flags = filled size True
      unwrap k = case primSlotsRead elements k of
        Element x -> primSlotsWrite slots k x
        Unset -> primSlotsWrite flags k False
   in case each (positions size) unwrap of () -> Array low high size slots (summarise size flags)

instance Unbox e => MArray (STUArray s) e (ST s) where
  {-# INLINE getBounds #-}
  {-# INLINE getNumElements #-}
  {-# INLINE unsafeRead #-}
  {-# INLINE unsafeWrite #-}
  getBounds (STUArray (UArray low high _ _)) = return (low, high)
  getNumElements (STUArray (UArray _ _ size _)) = return size
  newArray extent x = now (\_ -> STUArray (fillUArray x (newUArray extent)))
  newArray_ extent = now (\_ -> STUArray (newUArray extent))
  unsafeRead (STUArray (UArray _ _ _ bytes)) k = now (\_ -> readElement bytes k)
  unsafeWrite (STUArray (UArray _ _ _ bytes)) k x = now (\_ -> writeElement bytes k x)
  snapshot (STUArray a) = now (\_ -> toBoxed a)
  restore a = now (\_ -> STUArray (fromBoxed a))

instance MArray IOArray e IO where
  {-# INLINE getBounds #-}
  {-# INLINE getNumElements #-}
  {-# INLINE unsafeRead #-}
  {-# INLINE unsafeWrite #-}
  getBounds (IOArray a) = stToIO (getBounds a)
  getNumElements (IOArray a) = stToIO (getNumElements a)
  newArray extent x = IOArray <$> stToIO (newArray extent x)
  newArray_ extent = IOArray <$> stToIO (newArray_ extent)
  unsafeRead (IOArray a) k = stToIO (unsafeRead a k)
  unsafeWrite (IOArray a) k x = stToIO (unsafeWrite a k x)
  snapshot (IOArray a) = stToIO (snapshot a)
  restore a = IOArray <$> stToIO (restore a)

instance Unbox e => MArray IOUArray e IO where
  {-# INLINE getBounds #-}
  {-# INLINE getNumElements #-}
  {-# INLINE unsafeRead #-}
  {-# INLINE unsafeWrite #-}
  getBounds (IOUArray a) = stToIO (getBounds a)
  getNumElements (IOUArray a) = stToIO (getNumElements a)
  newArray extent x = IOUArray <$> stToIO (newArray extent x)
  newArray_ extent = IOUArray <$> stToIO (newArray_ extent)
  unsafeRead (IOUArray a) k = stToIO (unsafeRead a k)
  unsafeWrite (IOUArray a) k x = stToIO (unsafeWrite a k x)
  snapshot (IOUArray a) = stToIO (snapshot a)
  restore a = IOUArray <$> stToIO (restore a)
