{-# LANGUAGE RoleAnnotations #-}

-- | Arrays of packed elements, and the class of immutable arrays.
module Lab.Unboxed (UArray (..), IArray (..), newUArray, copyUArray, fillUArray, listElements, toBoxed, fromBoxed) where

import Data.Ix
import Lab.Array (Array (..), each, position, positions, sizeOf)
import qualified Lab.Array as Boxed
import Lab.Bytes
import Lab.Gen
import Lab.Prim
import Lab.Twins
import Lab.Unbox

-- | The bounds, the number of elements, and the elements.
data UArray i e = UArray !i !i !Int !Bytes

type role UArray nominal nominal

class IArray a e where
  bounds :: Ix i => a i e -> (i, i)
  numElements :: Ix i => a i e -> Int
  unsafeAt :: Ix i => a i e -> Int -> e
  fromPairs :: Ix i => (i, i) -> Gen (i, e) -> a i e
  fromElements :: Ix i => (i, i) -> Gen e -> a i e
  accumulateNew :: Ix i => (e -> x -> e) -> e -> (i, i) -> Gen (i, x) -> a i e
  accumulateCopy :: Ix i => (e -> x -> e) -> a i e -> [(i, x)] -> a i e
  replaceElements :: Ix i => a i e -> [(i, e)] -> a i e

  -- | Freezing and thawing pass through a boxed array.
  toArray :: a i e -> Array i e
  fromArray :: Array i e -> a i e

instance IArray Array e where
  {-# INLINE unsafeAt #-}
  {-# INLINE fromPairs #-}
  {-# INLINE fromElements #-}
  {-# INLINE accumulateNew #-}
  bounds a = Boxed.bounds a
  numElements a = length a
  unsafeAt a k = Boxed.at a k
  fromPairs extent pairs = Boxed.arrayGen extent pairs
  fromElements extent gen = Boxed.listArrayGen extent gen
  accumulateNew f start extent pairs = Boxed.accumArrayGen f start extent pairs
  accumulateCopy f a pairs = Boxed.accum f a pairs
  replaceElements a pairs = a Boxed.// pairs
  toArray a = a
  fromArray a = a

instance Unbox e => IArray UArray e where
  {-# INLINE bounds #-}
  {-# INLINE numElements #-}
  {-# INLINE unsafeAt #-}
  {-# INLINE fromPairs #-}
  {-# INLINE fromElements #-}
  {-# INLINE accumulateNew #-}
  bounds (UArray low high _ _) = (low, high)
  numElements (UArray _ _ size _) = size
  unsafeAt (UArray _ _ _ bytes) k = readElement bytes k
  fromPairs extent pairs = updateInPlace (\_ x -> x) (newUArray extent) pairs
  fromElements extent gen = case newUArray extent of
    fresh@(UArray _ _ size bytes) ->
      runGen (takeGen size gen) (\x !k next -> case writeElement bytes k x of () -> next (k + 1)) (\_ -> fresh) 0
  accumulateNew f start extent pairs = updateInPlace f (fillUArray start (newUArray extent)) pairs
  accumulateCopy f a pairs = updateInPlace f (copyUArray a) (genFromList pairs)
  replaceElements a pairs = updateInPlace (\_ x -> x) (copyUArray a) (genFromList pairs)
  toArray a = toBoxed a
  fromArray a = fromBoxed a

{-# INLINE newUArray #-}
newUArray :: forall i e. (Ix i, Unbox e) => (i, i) -> UArray i e
newUArray extent@(low, high) = let !size = sizeOf extent in UArray low high size (newElements (elementSize :: Size e) size)

copyUArray :: UArray i e -> UArray i e
copyUArray (UArray low high size old) = case newBytes (bytesLength old) of
  !bytes -> case copyBytes old 0 bytes 0 (bytesLength old) of () -> UArray low high size bytes

-- | These two write to an array that nothing else has seen yet.
{-# INLINE fillUArray #-}
fillUArray :: Unbox e => e -> UArray i e -> UArray i e
fillUArray !x fresh@(UArray _ _ size bytes) = case each (positions size) (\k -> writeElement bytes k x) of () -> fresh

{-# INLINE updateInPlace #-}
updateInPlace :: (Ix i, Unbox e) => (e -> x -> e) -> UArray i e -> Gen (i, x) -> UArray i e
updateInPlace f fresh@(UArray low high size bytes) pairs = case each pairs combine of () -> fresh
  where
    combine (i, x) = let !k = position (low, high) size i; !old = readElement bytes k in writeElement bytes k $! f old x

-- | Reads every element now, so a later write to the argument does not change the result.
{-# INLINE toBoxed #-}
toBoxed :: Unbox e => UArray i e -> Array i e
toBoxed (UArray low high size bytes) = case primSlotsNew size of
  !slots -> case each (positions size) (\k -> primSlotsWrite slots k $! readElement bytes k) of
    () -> Array low high size slots Boxed.Everywhere

-- | A missing element becomes zero.
{-# INLINE fromBoxed #-}
fromBoxed :: forall i e. Unbox e => Array i e -> UArray i e
fromBoxed (Array low high size slots written) = case newElements (elementSize :: Size e) size of
  !bytes ->
    let store k = writeElement bytes k $! primSlotsRead slots k
     in case each (filterGen (Boxed.isWritten written) (positions size)) store of () -> UArray low high size bytes

{-# INLINE listElements #-}
listElements :: (IArray a e, Ix i) => a i e -> Gen e
listElements a = mapGen (unsafeAt a) (positions (numElements a))

instance (Ix i, Eq e, IArray UArray e) => Eq (UArray i e) where
  a == b
    | numElements a == 0 = numElements b == 0
    | otherwise = bounds a == bounds b && all (\k -> unsafeAt a k == unsafeAt b k) (positions (numElements a))

instance (Ix i, Ord e, IArray UArray e) => Ord (UArray i e) where
  compare a b = compare (listPairs a) (listPairs b)
    where
      listPairs c = zip (range (bounds c)) (genToList (listElements c))

instance (Ix i, Show i, Show e, IArray UArray e) => Show (UArray i e) where
  showsPrec precedence a = showsPrec precedence (toArray a)
