{-# LANGUAGE RoleAnnotations #-}

-- | The weight-balanced search tree beneath "Data.Map" and "Data.Set". Nothing here compares keys.
module Lab.Tree where

import Lab.Foldable
import Lab.Gen

-- | A node holds its size. Neither subtree weighs more than three times the other, where a weight
-- is a size plus one.
data Map k a = Tip | Node !Int !k a !(Map k a) !(Map k a)

type role Map nominal representational

size :: Map k a -> Int
size Tip = 0
size (Node n _ _ _ _) = n

singleton :: k -> a -> Map k a
singleton k x = Node 1 k x Tip Tip

{-# INLINE node #-}
node :: k -> a -> Map k a -> Map k a -> Map k a
node k x left right = Node (size left + size right + 1) k x left right

{-# INLINE outweighs #-}
outweighs :: Map k a -> Map k a -> Bool
outweighs heavy light = size heavy + 1 > 3 * (size light + 1)

-- | A node whose subtrees were in balance before one of them gained or lost a little.
balance :: k -> a -> Map k a -> Map k a -> Map k a
balance k x left right
  | outweighs right left = rotateLeft k x left right
  | outweighs left right = rotateRight k x left right
  | otherwise = node k x left right

{-# NOINLINE rotateLeft #-}
rotateLeft :: k -> a -> Map k a -> Map k a -> Map k a
rotateLeft k x left Tip = node k x left Tip
rotateLeft k x left (Node _ rk rx inner outer) = case inner of
  Node n ik ix a b | n + 1 >= 2 * (size outer + 1) -> node ik ix (node k x left a) (node rk rx b outer)
  _ -> node rk rx (node k x left inner) outer

{-# NOINLINE rotateRight #-}
rotateRight :: k -> a -> Map k a -> Map k a -> Map k a
rotateRight k x Tip right = node k x Tip right
rotateRight k x (Node _ lk lx outer inner) right = case inner of
  Node n ik ix a b | n + 1 >= 2 * (size outer + 1) -> node ik ix (node lk lx outer a) (node k x b right)
  _ -> node lk lx outer (node k x inner right)

-- | A node from subtrees of any sizes.
link :: k -> a -> Map k a -> Map k a -> Map k a
link k x left right
  | outweighs right left, Node _ rk rx a b <- right = balance rk rx (link k x left a) b
  | outweighs left right, Node _ lk lx a b <- left = balance lk lx a (link k x b right)
  | otherwise = node k x left right

-- | Two trees, where the keys of the first all come before those of the second.
append :: Map k a -> Map k a -> Map k a
append Tip right = right
append left right = case lookupMin right of
  Nothing -> left
  Just (k, x) -> link k x left (deleteMin right)

linkMaybe :: k -> Maybe a -> Map k a -> Map k a -> Map k a
linkMaybe k found left right = maybe (append left right) (\x -> link k x left right) found

lookupMin :: Map k a -> Maybe (k, a)
lookupMin Tip = Nothing
lookupMin (Node _ k x Tip _) = Just (k, x)
lookupMin (Node _ _ _ left _) = lookupMin left

lookupMax :: Map k a -> Maybe (k, a)
lookupMax Tip = Nothing
lookupMax (Node _ k x _ Tip) = Just (k, x)
lookupMax (Node _ _ _ _ right) = lookupMax right

deleteMin :: Map k a -> Map k a
deleteMin Tip = Tip
deleteMin (Node _ _ _ Tip right) = right
deleteMin (Node _ k x left right) = balance k x (deleteMin left) right

deleteMax :: Map k a -> Map k a
deleteMax Tip = Tip
deleteMax (Node _ _ _ left Tip) = left
deleteMax (Node _ k x left right) = balance k x left (deleteMax right)

lookupAt :: Int -> Map k a -> Maybe (k, a)
lookupAt _ Tip = Nothing
lookupAt n (Node _ k x left right) = case compare n (size left) of
  LT -> lookupAt n left
  EQ -> Just (k, x)
  GT -> lookupAt (n - size left - 1) right

data Built k a = Built !(Map k a) [(k, a)]

fromDistinctAscList :: [(k, a)] -> Map k a
fromDistinctAscList pairs = case build (length pairs) pairs of Built tree _ -> tree

-- | A tree of the first n pairs, and the pairs that are left.
build :: Int -> [(k, a)] -> Built k a
build 0 pairs = Built Tip pairs
build n pairs = case build (n `div` 2) pairs of
  Built left ((k, x) : later) -> case build (n - n `div` 2 - 1) later of
    Built right rest -> Built (Node n k x left right) rest
  exhausted -> exhausted

foldrWithKey :: (k -> a -> b -> b) -> b -> Map k a -> b
foldrWithKey f end tree = go end tree
  where
    go later Tip = later
    go later (Node _ k x left right) = go (f k x (go later right)) left

foldrWithKey' :: (k -> a -> b -> b) -> b -> Map k a -> b
foldrWithKey' f end tree = go end tree
  where
    go !later Tip = later
    go !later (Node _ k x left right) = go (f k x $! go later right) left

foldlWithKey :: (b -> k -> a -> b) -> b -> Map k a -> b
foldlWithKey f start tree = go start tree
  where
    go total Tip = total
    go total (Node _ k x left right) = go (f (go total left) k x) right

foldlWithKey' :: (b -> k -> a -> b) -> b -> Map k a -> b
foldlWithKey' f start tree = go start tree
  where
    go !total Tip = total
    go !total (Node _ k x left right) = case go total left of !before -> go (f before k x) right

-- | The nodes still to be visited, each with its right subtree.
data Path k a = Top | Above !k a !(Map k a) !(Path k a)

descend :: Map k a -> Path k a -> Path k a
descend Tip path = path
descend (Node _ k x left right) path = descend left (Above k x right path)

{-# INLINE entriesGen #-}
entriesGen :: (k -> a -> b) -> Map k a -> Gen b
entriesGen entry tree = Gen (\step done start ->
  let go Top s = done s
      go (Above k x right path) s = step (entry k x) s (\s' -> go (descend right path) s')
   in go (descend tree Top) start)

mapWithKey :: (k -> a -> b) -> Map k a -> Map k b
mapWithKey f tree = go tree
  where
    go Tip = Tip
    go (Node n k x left right) = Node n k (f k x) (go left) (go right)

mapMaybeWithKey :: (k -> a -> Maybe b) -> Map k a -> Map k b
mapMaybeWithKey f tree = go tree
  where
    go Tip = Tip
    go (Node _ k x left right) = linkMaybe k (f k x) (go left) (go right)

traverseWithKey :: Applicative f => (k -> a -> f b) -> Map k a -> f (Map k b)
traverseWithKey f tree = go tree
  where
    go Tip = pure Tip
    go (Node n k x left right) = (\left' y right' -> Node n k y left' right') <$> go left <*> f k x <*> go right

{-# FUSE assocs assocsGen #-}
assocs :: Map k a -> [(k, a)]
assocs tree = foldrWithKey (\k x rest -> (k, x) : rest) [] tree

{-# INLINE assocsGen #-}
assocsGen :: Map k a -> Gen (k, a)
assocsGen tree = entriesGen (,) tree

instance (Eq k, Eq a) => Eq (Map k a) where
  a == b = size a == size b && assocs a == assocs b

instance (Ord k, Ord a) => Ord (Map k a) where
  compare a b = compare (assocs a) (assocs b)

instance (Show k, Show a) => Show (Map k a) where
  showsPrec precedence tree = showParen (precedence > 10) (showString "fromList " . shows (assocs tree))

instance Functor (Map k) where
  fmap f tree = mapWithKey (\_ x -> f x) tree

instance Foldable (Map k) where
  foldMap f tree = foldMapWithKey (\_ x -> f x) tree
  foldr f end tree = foldrWithKey (\_ x later -> f x later) end tree
  foldl f start tree = foldlWithKey (\total _ x -> f total x) start tree
  foldl' f start tree = foldlWithKey' (\total _ x -> f total x) start tree
  length tree = size tree
  null tree = size tree == 0
  toGen tree = entriesGen (\_ x -> x) tree

instance Traversable (Map k) where
  traverse f tree = traverseWithKey (\_ x -> f x) tree

foldMapWithKey :: Monoid m => (k -> a -> m) -> Map k a -> m
foldMapWithKey f tree = go tree
  where
    go Tip = mempty
    go (Node 1 k x _ _) = f k x
    go (Node _ k x left right) = go left `mappend` (f k x `mappend` go right)
