-- | The 2-3 finger tree beneath "Data.Sequence" (Hinze and Paterson, 2006).
--
-- The paper's nested type is polymorphically recursive, which no strategy could specialise. Here one
-- type of node serves every depth, and the depth is an invariant: the digits of a tree's middle hold
-- nodes one level deeper than its own. The middle is lazy, which gives the amortised bounds also when
-- a version is used twice.
module Lab.FingerTree where

import Lab.Gen

-- | A branch holds its number of leaves.
data Node a
  = Leaf a
  | Branch2 !Int !(Node a) !(Node a)
  | Branch3 !Int !(Node a) !(Node a) !(Node a)

-- | The outermost node comes first, at both ends of a tree.
data Digit a
  = One !(Node a)
  | Two !(Node a) !(Node a)
  | Three !(Node a) !(Node a) !(Node a)
  | Four !(Node a) !(Node a) !(Node a) !(Node a)

data Seq a = Nil | Single !(Node a) | Deep !Int !(Digit a) (Seq a) !(Digit a)

-- | A tree taken apart at a node.
data Split a = Split (Seq a) !(Node a) (Seq a)

data Popped a = NoNode | Popped !(Node a) !(Seq a)

nodeSize :: Node a -> Int
nodeSize (Leaf _) = 1
nodeSize (Branch2 n _ _) = n
nodeSize (Branch3 n _ _ _) = n

digitSize :: Digit a -> Int
digitSize (One a) = nodeSize a
digitSize (Two a b) = nodeSize a + nodeSize b
digitSize (Three a b c) = nodeSize a + nodeSize b + nodeSize c
digitSize (Four a b c d) = nodeSize a + nodeSize b + nodeSize c + nodeSize d

size :: Seq a -> Int
size Nil = 0
size (Single node) = nodeSize node
size (Deep n _ _ _) = n

branch2 :: Node a -> Node a -> Node a
branch2 a b = Branch2 (nodeSize a + nodeSize b) a b

branch3 :: Node a -> Node a -> Node a -> Node a
branch3 a b c = Branch3 (nodeSize a + nodeSize b + nodeSize c) a b c

deep :: Digit a -> Seq a -> Digit a -> Seq a
deep front middle back = Deep (digitSize front + size middle + digitSize back) front middle back

listNodes :: Digit a -> [Node a]
listNodes (One a) = [a]
listNodes (Two a b) = [a, b]
listNodes (Three a b c) = [a, b, c]
listNodes (Four a b c d) = [a, b, c, d]

-- | A node's children, as a front digit and as a back digit.
frontDigit, backDigit :: Node a -> Digit a
frontDigit (Branch2 _ a b) = Two a b
frontDigit (Branch3 _ a b c) = Three a b c
frontDigit leaf = One leaf
backDigit (Branch2 _ a b) = Two b a
backDigit (Branch3 _ a b c) = Three c b a
backDigit leaf = One leaf

-- The old middle is evaluated before a new one is suspended on it, so thunks form no chain.
pushFront :: Node a -> Seq a -> Seq a
pushFront node Nil = Single node
pushFront node (Single other) = deep (One node) Nil (One other)
pushFront node (Deep n front middle back) = case front of
  One a -> Deep total (Two node a) middle back
  Two a b -> Deep total (Three node a b) middle back
  Three a b c -> Deep total (Four node a b c) middle back
  Four a b c d -> middle `seq` Deep total (Two node a) (pushFront (branch3 b c d) middle) back
  where
    !total = n + nodeSize node

pushBack :: Seq a -> Node a -> Seq a
pushBack Nil node = Single node
pushBack (Single other) node = deep (One other) Nil (One node)
pushBack (Deep n front middle back) node = case back of
  One a -> Deep total front middle (Two node a)
  Two a b -> Deep total front middle (Three node a b)
  Three a b c -> Deep total front middle (Four node a b c)
  Four a b c d -> middle `seq` Deep total front (pushBack middle (branch3 d c b)) (Two node a)
  where
    !total = n + nodeSize node

{-# INLINE popFront #-}
popFront :: Seq a -> Popped a
popFront Nil = NoNode
popFront (Single node) = Popped node Nil
popFront (Deep n front middle back) = case front of
  One a -> Popped a (refillFront (n - nodeSize a) middle back)
  Two a b -> Popped a (Deep (n - nodeSize a) (One b) middle back)
  Three a b c -> Popped a (Deep (n - nodeSize a) (Two b c) middle back)
  Four a b c d -> Popped a (Deep (n - nodeSize a) (Three b c d) middle back)

{-# INLINE popBack #-}
popBack :: Seq a -> Popped a
popBack Nil = NoNode
popBack (Single node) = Popped node Nil
popBack (Deep n front middle back) = case back of
  One a -> Popped a (refillBack (n - nodeSize a) front middle)
  Two a b -> Popped a (Deep (n - nodeSize a) front middle (One b))
  Three a b c -> Popped a (Deep (n - nodeSize a) front middle (Two b c))
  Four a b c d -> Popped a (Deep (n - nodeSize a) front middle (Three b c d))

outermost :: Digit a -> Node a
outermost (One a) = a
outermost (Two a _) = a
outermost (Three a _ _) = a
outermost (Four a _ _ _) = a

-- | A tree of @n@ leaves that has lost its front digit.
{-# NOINLINE refillFront #-}
refillFront :: Int -> Seq a -> Digit a -> Seq a
refillFront n middle back = case middle of
  Nil -> foldr (flip pushBack) Nil (listNodes back)
  Single node -> Deep n (frontDigit node) Nil back
  Deep _ front _ _ -> Deep n (frontDigit (outermost front)) (remainder (popFront middle)) back

{-# NOINLINE refillBack #-}
refillBack :: Int -> Digit a -> Seq a -> Seq a
refillBack n front middle = case middle of
  Nil -> foldr pushFront Nil (listNodes front)
  Single node -> Deep n front Nil (backDigit node)
  Deep _ _ _ back -> Deep n front (remainder (popBack middle)) (backDigit (outermost back))

remainder :: Popped a -> Seq a
remainder NoNode = Nil
remainder (Popped _ rest) = rest

-- | Two trees with some nodes between them.
appendWith :: Seq a -> [Node a] -> Seq a -> Seq a
appendWith Nil nodes right = foldr pushFront right nodes
appendWith left nodes Nil = foldl pushBack left nodes
appendWith (Single node) nodes right = appendWith Nil (node : nodes) right
appendWith left nodes (Single node) = pushBack (appendWith left nodes Nil) node
appendWith (Deep _ front middle back) nodes (Deep _ front' middle' back') =
  deep front (appendWith middle (regroup (reverse (listNodes back) ++ nodes ++ listNodes front')) middle') back'
  where
    regroup (a : b : c : rest) | length rest /= 1 = branch3 a b c : regroup rest
    regroup (a : b : rest) = branch2 a b : regroup rest
    regroup _ = []

-- | Splits around the node that holds the leaf at @index@, which must be in range.
splitTree :: Int -> Seq a -> Split a
splitTree _ Nil = error "Data.Sequence: split of an empty tree"
splitTree _ (Single node) = Split Nil node Nil
splitTree index (Deep n front middle back)
  | index < frontSize = splitNodes index Nil (listNodes front) (refillFront (n - frontSize) middle back)
  | index >= backStart = splitNodes (index - backStart) (refillBack backStart front middle) (reverse (listNodes back)) Nil
  | otherwise = case splitTree (index - frontSize) middle of
      Split left node right ->
        let !leftSize = frontSize + size left
            !rightSize = n - leftSize - nodeSize node
         in splitNodes (index - leftSize) (refillBack leftSize front left) (listNodes (frontDigit node)) (refillFront rightSize right back)
  where
    frontSize = digitSize front
    backStart = n - digitSize back

-- | Splits the nodes that lie between two trees. @index@ counts from the first of them.
splitNodes :: Int -> Seq a -> [Node a] -> Seq a -> Split a
splitNodes index left (node : nodes) right
  | index < nodeSize node = Split left node (foldr pushFront right nodes)
  | otherwise = splitNodes (index - nodeSize node) (pushBack left node) nodes right
splitNodes _ _ [] _ = error "Data.Sequence: split beyond the last node"

-- | The leaf at @index@, which must be in range.
findLeaf :: Int -> Seq a -> Node a
findLeaf !index tree = case tree of
  Nil -> error "Data.Sequence: search of an empty tree"
  Single node -> inNode index node
  Deep n front middle back
    | index < digitSize front -> inDigit (\i node -> inNode i node) index front
    | index >= n - digitSize back -> inDigit (\i node -> inNode (nodeSize node - 1 - i) node) (n - 1 - index) back
    | otherwise -> findLeaf (index - digitSize front) middle

inNode :: Int -> Node a -> Node a
inNode !index node = case node of
  Leaf _ -> node
  _ -> inDigit inNode index (frontDigit node)

-- | Continues in the node that holds the leaf at @index@ from the outside, with the index within it.
{-# INLINE inDigit #-}
inDigit :: (Int -> Node a -> r) -> Int -> Digit a -> r
inDigit continue index digit = case digit of
  One a -> continue index a
  Two a b -> choose index a (\i -> continue i b)
  Three a b c -> choose index a (\i -> choose i b (\j -> continue j c))
  Four a b c d -> choose index a (\i -> choose i b (\j -> choose j c (\k -> continue k d)))
  where
    choose i node next = if i < nodeSize node then continue i node else next (i - nodeSize node)

-- | Replaces the leaf at @index@, which must be in range. The result is evaluated down to that leaf.
replaceLeaf :: (a -> Node a) -> Int -> Seq a -> Seq a
replaceLeaf f position whole = inTree position whole
  where
    inTree !_ Nil = Nil
    inTree index (Single node) = Single (replace index node)
    inTree index (Deep n front middle back)
      | index < digitSize front = Deep n (mapDigit (\start -> replace (index - start)) front) middle back
      | index >= n - digitSize back =
          Deep n front middle (mapDigit (\skipped node -> replace (index - (n - skipped - nodeSize node)) node) back)
      | otherwise = case inTree (index - digitSize front) middle of !changed -> Deep n front changed back
    replace !index node
      | index < 0 || index >= nodeSize node = node
      | otherwise = mapChildren f (\start -> replace (index - start)) node

-- | The function is told how many leaves lie outside each node.
{-# INLINE mapDigit #-}
mapDigit :: (Int -> Node a -> Node b) -> Digit a -> Digit b
mapDigit f digit = case digit of
  One a -> One (f 0 a)
  Two a b -> Two (f 0 a) (f (nodeSize a) b)
  Three a b c -> Three (f 0 a) (f (nodeSize a) b) (f (nodeSize a + nodeSize b) c)
  Four a b c d -> let !n = nodeSize a + nodeSize b in Four (f 0 a) (f (nodeSize a) b) (f n c) (f (n + nodeSize c) d)

{-# INLINE mapChildren #-}
mapChildren :: (a -> Node b) -> (Int -> Node a -> Node b) -> Node a -> Node b
mapChildren onLeaf f node = case node of
  Leaf x -> onLeaf x
  Branch2 n a b -> Branch2 n (f 0 a) (f (nodeSize a) b)
  Branch3 n a b c -> Branch3 n (f 0 a) (f (nodeSize a) b) (f (n - nodeSize c) c)

mapWithIndex :: (Int -> a -> b) -> Seq a -> Seq b
mapWithIndex f whole = inTree 0 whole
  where
    inTree !_ Nil = Nil
    inTree start (Single node) = Single (convert start node)
    inTree start (Deep n front middle back) =
      Deep n
        (mapDigit (\skipped -> convert (start + skipped)) front)
        (inTree (start + digitSize front) middle)
        (mapDigit (\skipped node -> convert (start + n - skipped - nodeSize node) node) back)
    convert !start node = mapChildren (\x -> Leaf (f start x)) (\skipped -> convert (start + skipped)) node

-- | @count@ references to one node. Equal subtrees are shared, so this takes logarithmic time.
replicateNode :: Int -> Node a -> Seq a
replicateNode count node
  | count < 5 = foldr pushFront Nil (replicate count node)
  | otherwise = deep front (replicateNode ((count - 2) `quot` 3) (branch3 node node node)) (One node)
  where
    front = case (count - 2) `rem` 3 of { 0 -> One node; 1 -> Two node node; _ -> Three node node node }

-- | The elements from left to right.
{-# INLINE elementsGen #-}
elementsGen :: Seq a -> Gen a
elementsGen whole = Gen (\step done start ->
  let go (Leaf x : nodes) tree backs s = step x s (\s' -> go nodes tree backs s')
      go (Branch2 _ a b : nodes) tree backs s = go (a : b : nodes) tree backs s
      go (Branch3 _ a b c : nodes) tree backs s = go (a : b : c : nodes) tree backs s
      go [] (Deep _ front middle back) backs s = go (listNodes front) middle (back : backs) s
      go [] (Single node) backs s = go [node] Nil backs s
      go [] Nil (back : backs) s = go (reverse (listNodes back)) Nil backs s
      go [] Nil [] s = done s
   in go [] whole [] start)

{-# INLINE foldLeft' #-}
foldLeft' :: (b -> a -> b) -> b -> Seq a -> b
foldLeft' f start whole = inTree start whole
  where
    inTree !total Nil = total
    inTree total (Single node) = add total node
    inTree total (Deep _ front middle back) =
      foldr (flip add) (inTree (foldl add total (listNodes front)) middle) (listNodes back)
    add !total (Leaf x) = f total x
    add total (Branch2 _ a b) = add (add total a) b
    add total (Branch3 _ a b c) = add (add (add total a) b) c
