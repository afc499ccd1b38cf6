{-# LANGUAGE RoleAnnotations #-}

-- | The operations on "Lab.Tree" that compare keys, shared by "Data.Map" and "Data.Set".
module Lab.Search where

import Lab.Foldable
import Lab.Tree
import Prelude hiding (lookup)

newtype Set a = Set (Map a ())

type role Set nominal

lookup :: Ord k => k -> Map k a -> Maybe a
lookup !key tree = go tree
  where
    go Tip = Nothing
    go (Node _ k x left right) = case compare key k of
      LT -> go left
      EQ -> Just x
      GT -> go right

member :: Ord k => k -> Map k a -> Bool
member !key tree = go tree
  where
    go Tip = False
    go (Node _ k _ left right) = case compare key k of
      LT -> go left
      EQ -> True
      GT -> go right

lookupLT, lookupLE, lookupGT, lookupGE :: Ord k => k -> Map k a -> Maybe (k, a)
lookupLT key tree = lastWhere (< key) tree
lookupLE key tree = lastWhere (<= key) tree
lookupGT key tree = firstWhere (> key) tree
lookupGE key tree = firstWhere (>= key) tree

lastWhere, firstWhere :: (k -> Bool) -> Map k a -> Maybe (k, a)
lastWhere test tree = go Nothing tree
  where
    go best Tip = best
    go best (Node _ k x left right) = if test k then go (Just (k, x)) right else go best left
firstWhere test tree = go Nothing tree
  where
    go best Tip = best
    go best (Node _ k x left right) = if test k then go (Just (k, x)) left else go best right

insert :: Ord k => k -> a -> Map k a -> Map k a
insert key new tree = insertBy (\_ -> Just new) key new tree

-- | Inserts a value, or what the function makes of the one that is there. That comes in a Just, so
-- the function chooses whether it is evaluated before it is stored.
{-# INLINE insertBy #-}
insertBy :: Ord k => (a -> Maybe a) -> k -> a -> Map k a -> Map k a
insertBy replace !key new tree = go tree
  where
    go Tip = singleton key new
    go (Node n k x left right) = case compare key k of
      LT -> balance k x (go left) right
      EQ -> maybe (append left right) (\y -> Node n key y left right) (replace x)
      GT -> balance k x left (go right)

delete :: Ord k => k -> Map k a -> Map k a
delete key tree = alterWith (\_ -> Nothing) key tree

alter :: Ord k => (Maybe a -> Maybe a) -> k -> Map k a -> Map k a
alter f key tree = alterWith f key tree

{-# INLINE alterWith #-}
alterWith :: Ord k => (Maybe a -> Maybe a) -> k -> Map k a -> Map k a
alterWith f !key tree = go tree
  where
    go Tip = maybe Tip (singleton key) (f Nothing)
    go (Node n k x left right) = case compare key k of
      LT -> balance k x (go left) right
      EQ -> maybe (append left right) (\y -> Node n k y left right) (f (Just x))
      GT -> balance k x left (go right)

ascending :: Ord k => [k] -> Bool
ascending (x : rest@(y : _)) = x < y && ascending rest
ascending _ = True

splitLookup :: Ord k => k -> Map k a -> (Map k a, Maybe a, Map k a)
splitLookup !key tree = go tree
  where
    go Tip = (Tip, Nothing, Tip)
    go (Node _ k x left right) = case compare key k of
      LT -> case go left of (below, found, above) -> (below, found, link k x above right)
      EQ -> (left, Just x, right)
      GT -> case go right of (below, found, above) -> (link k x left below, found, above)

-- | Merges two trees, given what becomes of a key in both, and of a subtree in only the first or
-- only the second. Unions, differences and intersections are all of this form.
{-# INLINE combine #-}
combine :: Ord k => (k -> a -> b -> Maybe c) -> (Map k a -> Map k c) -> (Map k b -> Map k c) -> Map k a -> Map k b -> Map k c
combine both onlyFirst onlySecond first second = go first second
  where
    go Tip b = onlySecond b
    go a Tip = onlyFirst a
    go (Node _ k x left right) b = case splitLookup k b of
      (below, found, above) -> linkMaybe k (maybe (alone k x) (both k x) found) (go left below) (go right above)
    alone k x = fmap snd (lookupMin (onlyFirst (singleton k x)))

union :: Ord k => Map k a -> Map k a -> Map k a
union a b = combine (\_ x _ -> Just x) id id a b

difference :: Ord k => Map k a -> Map k b -> Map k a
difference a b = combine (\_ _ _ -> Nothing) id (\_ -> Tip) a b

intersection :: Ord k => Map k a -> Map k b -> Map k a
intersection a b = combine (\_ x _ -> Just x) (\_ -> Tip) (\_ -> Tip) a b

instance Ord k => Semigroup (Map k a) where
  a <> b = union a b

instance Ord k => Monoid (Map k a) where
  mempty = Tip

instance Eq a => Eq (Set a) where
  a == b = length a == length b && toList a == toList b

instance Ord a => Ord (Set a) where
  compare a b = compare (toList a) (toList b)

instance Show a => Show (Set a) where
  showsPrec precedence set = showParen (precedence > 10) (showString "fromList " . shows (toList set))

instance Ord a => Semigroup (Set a) where
  Set a <> Set b = Set (union a b)

instance Ord a => Monoid (Set a) where
  mempty = Set Tip

instance Foldable Set where
  foldMap f (Set tree) = foldMapWithKey (\k _ -> f k) tree
  foldr f end (Set tree) = foldrWithKey (\k _ later -> f k later) end tree
  foldl f start (Set tree) = foldlWithKey (\total k _ -> f total k) start tree
  foldl' f start (Set tree) = foldlWithKey' (\total k _ -> f total k) start tree
  length (Set tree) = size tree
  null set = length set == 0
  minimum (Set tree) = maybe (error "Set.findMin: empty set has no minimal element") fst (lookupMin tree)
  maximum (Set tree) = maybe (error "Set.findMax: empty set has no maximal element") fst (lookupMax tree)
  toGen (Set tree) = entriesGen (\k _ -> k) tree
