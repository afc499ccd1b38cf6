-- | Finite sets of Ints. Import it qualified.
module Data.IntSet
  ( IntSet, Key, empty, singleton, fromList, fromAscList, fromDistinctAscList, insert, delete,
    member, notMember, lookupLT, lookupGT, lookupLE, lookupGE, null, size,
    isSubsetOf, isProperSubsetOf, disjoint, union, unions, difference, (\\), intersection,
    filter, partition, split, splitMember, map, foldr, foldl, foldr', foldl',
    findMin, findMax, deleteMin, deleteMax, deleteFindMin, deleteFindMax, minView, maxView,
    elems, toList, toAscList, toDescList, fold, mapMonotonic
  )
where

import Data.Bits
import qualified Data.List as List
import Data.Maybe (fromMaybe)
import Lab.Gen
import Lab.Read (readApplied)
import Lab.Trie (IntMap (..), alterWith, combine, entriesGen, leafMaybe)
import qualified Lab.Trie as Trie
import Prelude hiding (filter, foldl, foldr, map, null)

infixl 9 \\

type Key = Int

-- | Keys come in blocks of 64. The trie gives each block's members as the bits of a word, never 0.
newtype IntSet = IntSet (IntMap Int)
  deriving (Eq)

instance Ord IntSet where
  compare a b = compare (toList a) (toList b)

instance Show IntSet where
  showsPrec precedence set = showParen (precedence > 10) (showString "fromList " . shows (toList set))

instance Semigroup IntSet where
  a <> b = union a b

instance Monoid IntSet where
  mempty = empty

blockOf, bitOf :: Key -> Int
blockOf key = unsafeShiftR key 6
bitOf key = unsafeShiftL 1 (key .&. 63)

lowest, highest :: Int -> Int -> Key
lowest block bits = 64 * block + countTrailingZeros bits
highest block bits = 64 * block + 63 - countLeadingZeros bits

nonZero :: Int -> Maybe Int
nonZero bits = if bits == 0 then Nothing else Just bits

empty :: IntSet
empty = IntSet Nil

singleton :: Key -> IntSet
singleton key = IntSet (Leaf (blockOf key) $! bitOf key)

{-# FUSE fromList fromGen #-}
fromList, fromAscList, fromDistinctAscList :: [Key] -> IntSet
fromList keys = fromGen (genFromList keys)
fromAscList keys = fromList keys
fromDistinctAscList keys = fromList keys

{-# INLINE fromGen #-}
fromGen :: Gen Key -> IntSet
fromGen keys = List.foldl' (\set key -> insert key set) empty keys

insert, delete :: Key -> IntSet -> IntSet
insert key (IntSet m) = IntSet (alterWith (\old -> Just $! fromMaybe 0 old .|. bitOf key) (blockOf key) m)
delete key (IntSet m) = IntSet (alterWith (>>= \bits -> nonZero (bits .&. complement (bitOf key))) (blockOf key) m)

-- | The members in a key's block.
neighbours :: Key -> IntSet -> Int
neighbours key (IntSet m) = fromMaybe 0 (Trie.lookup (blockOf key) m)

member, notMember :: Key -> IntSet -> Bool
member key set = neighbours key set .&. bitOf key /= 0
notMember key set = not (member key set)

lookupLT, lookupGT, lookupLE, lookupGE :: Key -> IntSet -> Maybe Key
lookupLT key set@(IntSet m) = case neighbours key set .&. (bitOf key - 1) of
  0 -> uncurry highest <$> Trie.lookupLE (blockOf key - 1) m
  bits -> Just (highest (blockOf key) bits)
lookupGE key set@(IntSet m) = case neighbours key set .&. negate (bitOf key) of
  0 -> uncurry lowest <$> Trie.lookupGE (blockOf key + 1) m
  bits -> Just (lowest (blockOf key) bits)
lookupGT key set = if key == maxBound then Nothing else lookupGE (key + 1) set
lookupLE key set = if member key set then Just key else lookupLT key set

null :: IntSet -> Bool
null (IntSet m) = List.null m

size :: IntSet -> Int
size (IntSet m) = List.foldl' (\n bits -> n + popCount bits) 0 m

isSubsetOf, isProperSubsetOf, disjoint :: IntSet -> IntSet -> Bool
isSubsetOf a b = null (difference a b)
isProperSubsetOf a b = a /= b && isSubsetOf a b
disjoint a b = null (intersection a b)

union, difference, (\\), intersection :: IntSet -> IntSet -> IntSet
union (IntSet a) (IntSet b) = IntSet (combine (\_ x y -> Just $! x .|. y) id id a b)
difference (IntSet a) (IntSet b) = IntSet (combine (\_ x y -> nonZero (x .&. complement y)) id (\_ -> Nil) a b)
a \\ b = difference a b
intersection (IntSet a) (IntSet b) = IntSet (combine (\_ x y -> nonZero (x .&. y)) (\_ -> Nil) (\_ -> Nil) a b)

unions :: Foldable f => f IntSet -> IntSet
unions sets = List.foldl' union empty sets

filter :: (Key -> Bool) -> IntSet -> IntSet
filter keep (IntSet m) = IntSet (Trie.mapMaybeWithKey (\block bits -> nonZero (List.foldl' add 0 (blockGen block bits))) m)
  where
    add kept key = if keep key then kept .|. bitOf key else kept

partition :: (Key -> Bool) -> IntSet -> (IntSet, IntSet)
partition test set = let passed = filter test set in (passed, difference set passed)

split :: Key -> IntSet -> (IntSet, IntSet)
split key (IntSet m) = case Trie.splitLookup (blockOf key) m of
  (below, found, above) ->
    let with mask side = IntSet (Trie.union side (leafMaybe (blockOf key) (found >>= \bits -> nonZero (bits .&. mask))))
     in (with (bitOf key - 1) below, with (-2 * bitOf key) above)

splitMember :: Key -> IntSet -> (IntSet, Bool, IntSet)
splitMember key set = case split key set of (below, above) -> (below, member key set, above)

map :: (Key -> Key) -> IntSet -> IntSet
map f set = foldl' (\new key -> insert (f key) new) empty set

{-# INLINE blockGen #-}
blockGen :: Int -> Int -> Gen Key
blockGen block members = Gen (\step done start ->
  let go 0 s = done s
      go bits s = step (lowest block bits) s (\s' -> go (bits .&. (bits - 1)) s')
   in go members start)

{-# INLINE keysGen #-}
keysGen :: IntSet -> Gen Key
keysGen (IntSet m) = genBind (entriesGen (,) m) (\(block, bits) -> blockGen block bits)

foldr, foldr' :: (Key -> b -> b) -> b -> IntSet -> b
foldr f end (IntSet m) = Trie.foldrWithKey (\block bits later -> List.foldr f later (blockGen block bits)) end m
foldr' f end set = foldr (\key !later -> f key later) end set

foldl, foldl' :: (b -> Key -> b) -> b -> IntSet -> b
foldl f start (IntSet m) = Trie.foldlWithKey (\total block bits -> List.foldl f total (blockGen block bits)) start m
foldl' f start (IntSet m) = Trie.foldlWithKey' (\total block bits -> List.foldl' f total (blockGen block bits)) start m

findMin, findMax :: IntSet -> Key
findMin (IntSet m) = maybe (error "findMin: empty set has no minimal element") (uncurry lowest) (Trie.lookupMin m)
findMax (IntSet m) = maybe (error "findMax: empty set has no maximal element") (uncurry highest) (Trie.lookupMax m)

deleteMin, deleteMax :: IntSet -> IntSet
deleteMin set = maybe empty snd (minView set)
deleteMax set = maybe empty snd (maxView set)

deleteFindMin, deleteFindMax :: IntSet -> (Key, IntSet)
deleteFindMin set = let key = findMin set in (key, delete key set)
deleteFindMax set = let key = findMax set in (key, delete key set)

minView, maxView :: IntSet -> Maybe (Key, IntSet)
minView set = if null set then Nothing else Just (deleteFindMin set)
maxView set = if null set then Nothing else Just (deleteFindMax set)

{-# FUSE elems keysGen #-}
{-# FUSE toList keysGen #-}
{-# FUSE toAscList keysGen #-}
elems, toList, toAscList, toDescList :: IntSet -> [Key]
elems set = toList set
toList set = genToList (keysGen set)
toAscList set = toList set
toDescList set = foldl' (\rest key -> key : rest) [] set

instance Read IntSet where
  readsPrec precedence = readApplied precedence "fromList" fromList

fold :: (Key -> b -> b) -> b -> IntSet -> b
fold f end set = foldr f end set

mapMonotonic :: (Key -> Key) -> IntSet -> IntSet
mapMonotonic f set = map f set
