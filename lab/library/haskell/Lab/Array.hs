{-# LANGUAGE RoleAnnotations #-}

-- | Immutable arrays: "Data.Array", and the layout that the other arrays share.
module Lab.Array where

import Data.Ix
import Lab.Foldable
import Lab.Gen
import Lab.Ix (badIndex)
import Lab.Prim
import Lab.Read (expect)
import Lab.Twins

infixl 9 !, //

-- | The bounds, the number of elements, and the elements.
data Array i e = Array !i !i !Int !(Slots e) !Written

type role Array nominal representational

-- | An array may be built with elements missing. Reading one must fail, not find an unwritten slot.
data Written = Everywhere | Only !(Slots Bool)

-- | Runs an effect for each element of a generator.
{-# INLINE each #-}
each :: Gen a -> (a -> ()) -> ()
each gen effect = runGen gen (\x s next -> case effect x of () -> next s) id ()

{-# INLINE positions #-}
positions :: Int -> Gen Int
positions size = takeGen size (iterateGen (+ 1) 0)

filled :: Int -> e -> Slots e
filled size x = case primSlotsNew size of
  !slots -> case each (positions size) (\k -> primSlotsWrite slots k x) of () -> slots

-- | Which slots are written, once those at these positions are.
{-# NOINLINE marking #-}
marking :: Int -> Slots Bool -> Gen Int -> Written
marking size flags gen = case each gen (\k -> primSlotsWrite flags k True) of () -> summarise size flags

summarise :: Int -> Slots Bool -> Written
summarise size flags = if all (\k -> primSlotsRead flags k) (positions size) then Everywhere else Only flags

-- | A program's own instance of Ix may give any number, so the result is checked again.
{-# INLINE position #-}
position :: Ix i => (i, i) -> Int -> i -> Int
position extent size i = let k = index extent i in if primWordLt k size then k else badIndex ()

{-# INLINE sizeOf #-}
sizeOf :: Ix i => (i, i) -> Int
sizeOf extent = let size = rangeSize extent in if size < 0 then error "Negative range size" else size

{-# INLINE isWritten #-}
isWritten :: Written -> Int -> Bool
isWritten Everywhere _ = True
isWritten (Only flags) k = primSlotsRead flags k

{-# INLINE at #-}
at :: Array i e -> Int -> e
at (Array _ _ _ slots written) k = if isWritten written k then primSlotsRead slots k else missingElement ()

{-# NOINLINE missingElement #-}
missingElement :: () -> a
missingElement _ = error "(Array.!): undefined array element"

{-# FUSE array arrayGen #-}
array :: Ix i => (i, i) -> [(i, e)] -> Array i e
array extent pairs = arrayGen extent (genFromList pairs)

{-# INLINE arrayGen #-}
arrayGen :: Ix i => (i, i) -> Gen (i, e) -> Array i e
arrayGen extent@(low, high) pairs =
  let !size = sizeOf extent
      !slots = primSlotsNew size
      !flags = filled size False
      store (i, x) = case position extent size i of
        !k -> case primSlotsWrite slots k x of () -> primSlotsWrite flags k True
   in case each pairs store of () -> Array low high size slots (summarise size flags)

{-# FUSE listArray listArrayGen #-}
listArray :: Ix i => (i, i) -> [e] -> Array i e
listArray extent list = listArrayGen extent (genFromList list)

{-# INLINE listArrayGen #-}
listArrayGen :: Ix i => (i, i) -> Gen e -> Array i e
listArrayGen extent@(low, high) gen = fromGen low high (sizeOf extent) gen

{-# INLINE fromGen #-}
fromGen :: i -> i -> Int -> Gen e -> Array i e
fromGen low high !size gen = case primSlotsNew size of
  !slots ->
    let store x !k next = case primSlotsWrite slots k x of () -> next (k + 1)
        finish count = Array low high size slots (if count == size then Everywhere else prefix size count)
     in runGen (takeGen size gen) store finish 0

{-# NOINLINE prefix #-}
prefix :: Int -> Int -> Written
prefix size count = marking size (filled size False) (positions count)

{-# FUSE accumArray accumArrayGen #-}
accumArray :: Ix i => (e -> a -> e) -> e -> (i, i) -> [(i, a)] -> Array i e
accumArray f start extent pairs = accumArrayGen f start extent (genFromList pairs)

{-# INLINE accumArrayGen #-}
accumArrayGen :: Ix i => (e -> a -> e) -> e -> (i, i) -> Gen (i, a) -> Array i e
accumArrayGen f start extent@(low, high) pairs =
  let size = sizeOf extent in accumulate f (Array low high size (filled size start) Everywhere) pairs

accum :: Ix i => (e -> a -> e) -> Array i e -> [(i, a)] -> Array i e
accum f a pairs = accumulate f (copy a) (genFromList pairs)

copy :: Array i e -> Array i e
copy (Array low high size slots written) = Array low high size (primSlotsCopy slots) written

-- | Changes an array that nothing else has seen yet.
{-# INLINE accumulate #-}
accumulate :: Ix i => (e -> a -> e) -> Array i e -> Gen (i, a) -> Array i e
accumulate f fresh@(Array low high size slots _) pairs = case each pairs combine of () -> fresh
  where
    -- The old value is read before the write, under lazy evaluation too.
    combine (i, x) = case position (low, high) size i of
      !k -> case at fresh k of !old -> primSlotsWrite slots k $! f old x

(//) :: Ix i => Array i e -> [(i, e)] -> Array i e
Array low high size old written // pairs = case primSlotsCopy old of
  !slots -> case each (genFromList pairs) (\(i, x) -> primSlotsWrite slots (place i) x) of
    () -> Array low high size slots (case written of
      Everywhere -> Everywhere
      Only flags -> marking size (primSlotsCopy flags) (mapGen (place . fst) (genFromList pairs)))
  where
    place i = position (low, high) size i

{-# INLINE (!) #-}
(!) :: Ix i => Array i e -> i -> e
a@(Array low high size _ _) ! i = at a (position (low, high) size i)

bounds :: Array i e -> (i, i)
bounds (Array low high _ _ _) = (low, high)

{-# INLINE indices #-}
indices :: Ix i => Array i e -> [i]
indices a = range (bounds a)

{-# FUSE elems elemsGen #-}
elems :: Array i e -> [e]
elems a = genToList (elemsGen a)

{-# INLINE elemsGen #-}
elemsGen :: Array i e -> Gen e
elemsGen a = mapGen (at a) (positions (length a))

assocs :: Ix i => Array i e -> [(i, e)]
assocs a = zip (indices a) (elems a)

ixmap :: (Ix i, Ix j) => (i, i) -> (i -> j) -> Array j e -> Array i e
ixmap extent f a = listArray extent [a ! f i | i <- range extent]

instance Functor (Array i) where
  fmap f a@(Array low high size _ _) = fromGen low high size (mapGen f (elemsGen a))

instance Foldable (Array i) where
  foldr f end a = foldr f end (elemsGen a)
  toList a = elems a
  length (Array _ _ size _ _) = size
  {-# INLINE toGen #-}
  toGen a = elemsGen a

instance Ix i => Traversable (Array i) where
  traverse f a = fmap (listArray (bounds a)) (traverse f (elems a))

instance (Ix i, Eq e) => Eq (Array i e) where
  a == b = if length a == 0 then length b == 0 else bounds a == bounds b && elems a == elems b

instance (Ix i, Ord e) => Ord (Array i e) where
  compare a b = compare (assocs a) (assocs b)

instance (Ix i, Show i, Show e) => Show (Array i e) where
  showsPrec precedence a =
    showParen (precedence > 9) (showString "array " . showsPrec 11 (bounds a) . showChar ' ' . showsPrec 11 (assocs a))

instance (Ix i, Read i, Read e) => Read (Array i e) where
  readsPrec precedence = readParen (precedence > 10) (\text ->
    [ (array extent pairs, rest)
    | after <- expect "array" text, (extent, list) <- readsPrec 11 after, (pairs, rest) <- readsPrec 11 list
    ])
