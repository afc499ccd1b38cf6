{-# LANGUAGE NoImplicitPrelude #-}

-- | Generators: lists that are never built.
--
-- > sum (map f [1 .. n])   ==>   sum (mapGen f (enumFromToGen 1 n))
--
-- A FUSE pragma gives a list function a twin over 'Gen', and the compiler calls the twins where a
-- producer meets a consumer. A generator makes its next element only when it is asked to continue,
-- so an endless one is harmless under strict evaluation too.
module Lab.Gen where

import Lab.Prim

-- | Takes a step (element, state, how to continue), what to do at the end, and the first state.
newtype Gen a = Gen (forall s r. (a -> s -> (s -> r) -> r) -> (s -> r) -> s -> r)

-- | A transformer's own state, beside that of its consumer.
data Beside own s = Beside own s

{-# INLINE runGen #-}
runGen :: Gen a -> (a -> s -> (s -> r) -> r) -> (s -> r) -> s -> r
runGen (Gen run) step done start = run step done start

{-# INLINE genEmpty #-}
genEmpty :: Gen a
genEmpty = Gen (\_ done s -> done s)

{-# INLINE genYield #-}
genYield :: a -> Gen a
genYield x = Gen (\step done s -> step x s done)

{-# INLINE genBind #-}
genBind :: Gen a -> (a -> Gen b) -> Gen b
genBind outer inner =
  Gen (\step done start -> runGen outer (\x s next -> runGen (inner x) step next s) done start)

{-# INLINE genFromList #-}
genFromList :: [a] -> Gen a
genFromList list = Gen (\step done start ->
  let go [] s = done s
      go (x : xs) s = step x s (\s' -> go xs s')
   in go list start)

{-# INLINE genToList #-}
genToList :: Gen a -> [a]
genToList gen = genOnto gen []

-- | Builds the list from the front; the state is its last cell. For strict evaluation only: under
-- lazy evaluation the compiler puts 'genLazilyOnto' in its place.
{-# INLINE genOnto #-}
genOnto :: Gen a -> [a] -> [a]
genOnto gen rest = case primListStart () of
  !start ->
    let append x end next = case primListOpen x of
          !cell -> case primListClose end cell of () -> next cell
        finish end = case primListClose end rest of () -> primListRest start
     in runGen gen append finish start

{-# INLINE genLazilyOnto #-}
genLazilyOnto :: Gen a -> [a] -> [a]
genLazilyOnto gen rest = runGen gen (\x s next -> x : next s) (\_ -> rest) ()

{-# INLINE mapGen #-}
mapGen :: (a -> b) -> Gen a -> Gen b
mapGen f gen = Gen (\step done start -> runGen gen (\x s next -> step (f x) s next) done start)

{-# INLINE appendGen #-}
appendGen :: Gen a -> Gen a -> Gen a
appendGen front back = Gen (\step done start -> runGen front step (\s -> runGen back step done s) start)
