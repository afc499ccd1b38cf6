-- | The binary trie beneath "Data.IntMap" and "Data.IntSet".
module Lab.Trie where

import Data.Bits
import Lab.Foldable
import Lab.Gen
import Prelude hiding (lookup)

-- | A fork holds its pivot: the bits that all its keys share, then a one, then zeros. Keys below the
-- pivot are on the left. The fork that parts negative keys from the rest has the pivot 0.
-- Only a whole map is ever 'Nil'.
data IntMap a = Fork !Int !(IntMap a) !(IntMap a) | Leaf !Int a | Nil

-- | Whether a key has the bits that the keys under a pivot share.
{-# INLINE belongs #-}
belongs :: Int -> Int -> Bool
belongs key pivot = (key `xor` pivot) .&. (pivot `xor` negate pivot) == 0

-- | Some key that belongs in a tree.
anchor :: IntMap a -> Int
anchor (Fork pivot _ _) = pivot
anchor (Leaf key _) = key
anchor Nil = 0

-- | Whether a tree belongs on one side of a pivot.
{-# INLINE fitsUnder #-}
fitsUnder :: IntMap a -> Int -> Bool
fitsUnder (Fork inner _ _) pivot = countTrailingZeros inner < countTrailingZeros pivot && belongs inner pivot
fitsUnder tree pivot = belongs (anchor tree) pivot

-- | Two trees of which neither belongs in the other.
beside :: IntMap a -> IntMap a -> IntMap a
beside Nil b = b
beside a Nil = a
beside a b = if i < j then Fork (cut j) a b else Fork (cut i) b a
  where
    i = anchor a
    j = anchor b
    cut key = key .&. unsafeShiftL (-1) (63 - countLeadingZeros (i `xor` j))

{-# INLINE fork #-}
fork :: Int -> IntMap a -> IntMap a -> IntMap a
fork _ Nil right = right
fork _ left Nil = left
fork pivot left right = Fork pivot left right

{-# INLINE leafMaybe #-}
leafMaybe :: Int -> Maybe a -> IntMap a
leafMaybe key found = maybe Nil (Leaf key) found

{-# INLINE lookup #-}
lookup :: Int -> IntMap a -> Maybe a
lookup !key tree = go tree
  where
    go (Fork pivot left right) = go (if key < pivot then left else right)
    go (Leaf k x) | k == key = Just x
    go _ = Nothing

-- | The function is told what the key holds. What it gives comes in a Just, so it chooses whether
-- that is evaluated before it is stored.
{-# INLINE alterWith #-}
alterWith :: (Maybe a -> Maybe a) -> Int -> IntMap a -> IntMap a
alterWith f !key tree = go tree
  where
    go (Fork pivot left right)
      | belongs key pivot = if key < pivot then fork pivot (go left) right else fork pivot left (go right)
    go (Leaf k x) | k == key = leafMaybe key (f (Just x))
    go other = beside (leafMaybe key (f Nothing)) other

-- | Merges two tries, given what becomes of a key in both, and of a subtree in only the first or
-- only the second.
{-# INLINE combine #-}
combine :: (Int -> a -> b -> Maybe c) -> (IntMap a -> IntMap c) -> (IntMap b -> IntMap c) -> IntMap a -> IntMap b -> IntMap c
combine both onlyFirst onlySecond first second = go first second
  where
    go Nil b = onlySecond b
    go a Nil = onlyFirst a
    go (Leaf k x) (Leaf k' y) | k == k' = leafMaybe k (both k x y)
    go (Fork pivot left right) (Fork pivot' left' right') | pivot == pivot' = fork pivot (go left left') (go right right')
    go (Fork pivot left right) b
      | b `fitsUnder` pivot =
          if anchor b < pivot then fork pivot (go left b) (onlyFirst right) else fork pivot (onlyFirst left) (go right b)
    go a (Fork pivot left right)
      | a `fitsUnder` pivot =
          if anchor a < pivot then fork pivot (go a left) (onlySecond right) else fork pivot (onlySecond left) (go a right)
    go a b = beside (onlyFirst a) (onlySecond b)

union :: IntMap a -> IntMap a -> IntMap a
union a b = combine (\_ x _ -> Just x) id id a b

splitLookup :: Int -> IntMap a -> (IntMap a, Maybe a, IntMap a)
splitLookup !key tree = go tree
  where
    go (Fork pivot left right)
      | key < pivot = case go left of (below, found, above) -> (below, found, fork pivot above right)
      | otherwise = case go right of (below, found, above) -> (fork pivot left below, found, above)
    go leaf@(Leaf k x) = case compare k key of
      LT -> (leaf, Nothing, Nil)
      EQ -> (Nil, Just x, Nil)
      GT -> (Nil, Nothing, leaf)
    go Nil = (Nil, Nothing, Nil)

lookupMin, lookupMax :: IntMap a -> Maybe (Int, a)
lookupMin (Fork _ left _) = lookupMin left
lookupMin (Leaf k x) = Just (k, x)
lookupMin Nil = Nothing
lookupMax (Fork _ _ right) = lookupMax right
lookupMax tree = lookupMin tree

lookupLE, lookupGE :: Int -> IntMap a -> Maybe (Int, a)
lookupLE key (Fork pivot left right)
  | key < pivot = lookupLE key left
  | otherwise = maybe (lookupMax left) Just (lookupLE key right)
lookupLE key tree = if anchor tree <= key then lookupMin tree else Nothing
lookupGE key (Fork pivot left right)
  | key < pivot = maybe (lookupMin right) Just (lookupGE key left)
  | otherwise = lookupGE key right
lookupGE key tree = if anchor tree >= key then lookupMin tree else Nothing

mapMaybeWithKey :: (Int -> a -> Maybe b) -> IntMap a -> IntMap b
mapMaybeWithKey f tree = go tree
  where
    go (Fork pivot left right) = fork pivot (go left) (go right)
    go (Leaf k x) = leafMaybe k (f k x)
    go Nil = Nil

traverseWithKey :: Applicative f => (Int -> a -> f b) -> IntMap a -> f (IntMap b)
traverseWithKey f tree = go tree
  where
    go (Fork pivot left right) = Fork pivot <$> go left <*> go right
    go (Leaf k x) = Leaf k <$> f k x
    go Nil = pure Nil

foldrWithKey :: (Int -> a -> b -> b) -> b -> IntMap a -> b
foldrWithKey f end tree = go end tree
  where
    go later (Fork _ left right) = go (go later right) left
    go later (Leaf k x) = f k x later
    go later Nil = later

foldlWithKey, foldlWithKey' :: (b -> Int -> a -> b) -> b -> IntMap a -> b
foldlWithKey f start tree = go start tree
  where
    go total (Fork _ left right) = go (go total left) right
    go total (Leaf k x) = f total k x
    go total Nil = total
foldlWithKey' f start tree = go start tree
  where
    go !total (Fork _ left right) = go (go total left) right
    go !total (Leaf k x) = f total k x
    go !total Nil = total

foldMapWithKey :: Monoid m => (Int -> a -> m) -> IntMap a -> m
foldMapWithKey f tree = go tree
  where
    go (Fork _ left right) = go left `mappend` go right
    go (Leaf k x) = f k x
    go Nil = mempty

-- | The list holds the subtrees that are still to be visited.
{-# INLINE entriesGen #-}
entriesGen :: (Int -> a -> b) -> IntMap a -> Gen b
entriesGen entry tree = Gen (\step done start ->
  let go (Fork _ left right) later s = go left (right : later) s
      go (Leaf k x) later s = step (entry k x) s (\s' -> case later of [] -> done s'; next : rest -> go next rest s')
      go Nil _ s = done s
   in go tree [] start)

{-# FUSE assocs assocsGen #-}
assocs :: IntMap a -> [(Int, a)]
assocs tree = foldrWithKey (\k x rest -> (k, x) : rest) [] tree

{-# INLINE assocsGen #-}
assocsGen :: IntMap a -> Gen (Int, a)
assocsGen tree = entriesGen (,) tree

-- A set of keys has only one trie.
instance Eq a => Eq (IntMap a) where
  Fork pivot left right == Fork pivot' left' right' = pivot == pivot' && left == left' && right == right'
  Leaf k x == Leaf k' y = k == k' && x == y
  Nil == Nil = True
  _ == _ = False

instance Ord a => Ord (IntMap a) where
  compare a b = compare (assocs a) (assocs b)

instance Show a => Show (IntMap a) where
  showsPrec precedence tree = showParen (precedence > 10) (showString "fromList " . shows (assocs tree))

instance Semigroup (IntMap a) where
  a <> b = union a b

instance Monoid (IntMap a) where
  mempty = Nil

instance Functor IntMap where
  fmap f tree = mapMaybeWithKey (\_ x -> Just (f x)) tree

instance Foldable IntMap where
  foldMap f tree = foldMapWithKey (\_ x -> f x) tree
  foldr f end tree = foldrWithKey (\_ x later -> f x later) end tree
  foldl f start tree = foldlWithKey (\total _ x -> f total x) start tree
  foldl' f start tree = foldlWithKey' (\total _ x -> f total x) start tree
  null Nil = True
  null _ = False
  toGen tree = entriesGen (\_ x -> x) tree

instance Traversable IntMap where
  traverse f tree = traverseWithKey (\_ x -> f x) tree
