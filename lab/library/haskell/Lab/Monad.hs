{-# LANGUAGE NoImplicitPrelude #-}

-- | Semigroup to MonadPlus, with their instances for the Prelude's types.
module Lab.Monad where

import Lab.Base
import Lab.Eq
import Lab.Error
import Lab.Gen
import Lab.Num
import Lab.Real

infixr 6 <>
infixl 4 <$>, <$, <*>, *>, <*
infixl 3 <|>
infixl 1 >>=, >>
infixr 1 =<<

class Semigroup a where
  (<>) :: a -> a -> a
  sconcat :: NonEmpty a -> a
  stimes :: Integral b => b -> a -> a
  sconcat (first :| others) = go first others
    where
      go x [] = x
      go x (y : ys) = x <> go y ys
  stimes n x
    | n <= 0 = error "stimes: positive multiplier expected"
    | otherwise = bySquaring (<>) x n

class Semigroup a => Monoid a where
  mempty :: a
  mappend :: a -> a -> a
  mconcat :: [a] -> a
  {-# INLINE mappend #-}
  mappend x y = x <> y
  mconcat list = go list
    where
      go [] = mempty
      go (x : xs) = mappend x (go xs)

class Functor f where
  fmap :: (a -> b) -> f a -> f b
  (<$) :: a -> f b -> f a
  {-# INLINE (<$) #-}
  x <$ m = fmap (\_ -> x) m

class Functor f => Applicative f where
  pure :: a -> f a
  (<*>) :: f (a -> b) -> f a -> f b
  liftA2 :: (a -> b -> c) -> f a -> f b -> f c
  (*>) :: f a -> f b -> f b
  (<*) :: f a -> f b -> f a
  f <*> x = liftA2 id f x
  {-# INLINE liftA2 #-}
  liftA2 f x y = fmap f x <*> y
  {-# INLINE (*>) #-}
  x *> y = (id <$ x) <*> y
  {-# INLINE (<*) #-}
  x <* y = liftA2 const x y

class Applicative m => Monad m where
  (>>=) :: m a -> (a -> m b) -> m b
  (>>) :: m a -> m b -> m b
  return :: a -> m a
  {-# INLINE (>>) #-}
  m >> n = m >>= \_ -> n
  {-# INLINE return #-}
  return x = pure x

class Monad m => MonadFail m where
  fail :: String -> m a

class Applicative f => Alternative f where
  empty :: f a
  (<|>) :: f a -> f a -> f a
  some :: f a -> f [a]
  many :: f a -> f [a]
  some item = oneOrMore
    where
      oneOrMore = liftA2 (:) item (oneOrMore <|> pure [])
  many item = zeroOrMore
    where
      zeroOrMore = liftA2 (:) item zeroOrMore <|> pure []

class (Alternative m, Monad m) => MonadPlus m where
  mzero :: m a
  mplus :: m a -> m a -> m a
  {-# INLINE mzero #-}
  mzero = empty
  {-# INLINE mplus #-}
  mplus x y = x <|> y

{-# INLINE (<$>) #-}
(<$>) :: Functor f => (a -> b) -> f a -> f b
f <$> m = fmap f m

{-# INLINE (=<<) #-}
(=<<) :: Monad m => (a -> m b) -> m a -> m b
f =<< m = m >>= f

-- | 'stimes' for a monoid, which has an answer for no copies.
stimesMonoid :: (Integral b, Monoid a) => b -> a -> a
stimesMonoid n x
  | n < 0 = error "stimesMonoid: negative multiplier"
  | n == 0 = mempty
  | otherwise = bySquaring (<>) x n

instance Semigroup [a] where
  xs <> ys = xs ++ ys
  stimes n xs = stimesMonoid n xs

instance Monoid [a] where
  mempty = []
  mconcat lists = lists >>= id

instance Semigroup (NonEmpty a) where
  (x :| xs) <> (y :| ys) = x :| (xs ++ y : ys)

instance Semigroup Ordering where
  EQ <> later = later
  decided <> _ = decided
  stimes n x = stimesMonoid n x

instance Monoid Ordering where
  mempty = EQ

instance Semigroup () where
  _ <> _ = ()
  stimes _ _ = ()

instance Monoid () where
  mempty = ()

instance Semigroup a => Semigroup (Maybe a) where
  Nothing <> y = y
  x <> Nothing = x
  Just x <> Just y = Just (x <> y)
  stimes n x = stimesMonoid n x

instance Semigroup a => Monoid (Maybe a) where
  mempty = Nothing

instance Semigroup (Either a b) where
  Left _ <> y = y
  x <> _ = x

instance Semigroup b => Semigroup (a -> b) where
  f <> g = \x -> f x <> g x
  stimes n f = \x -> stimes n (f x)

instance Monoid b => Monoid (a -> b) where
  mempty = \_ -> mempty

instance (Semigroup a, Semigroup b) => Semigroup (a, b) where
  (a, b) <> (a', b') = (a <> a', b <> b')
  stimes n (a, b) = (stimes n a, stimes n b)

instance (Monoid a, Monoid b) => Monoid (a, b) where
  mempty = (mempty, mempty)

instance (Semigroup a, Semigroup b, Semigroup c) => Semigroup (a, b, c) where
  (a, b, c) <> (a', b', c') = (a <> a', b <> b', c <> c')

instance (Monoid a, Monoid b, Monoid c) => Monoid (a, b, c) where
  mempty = (mempty, mempty, mempty)

instance (Semigroup a, Semigroup b, Semigroup c, Semigroup d) => Semigroup (a, b, c, d) where
  (a, b, c, d) <> (a', b', c', d') = (a <> a', b <> b', c <> c', d <> d')

instance (Monoid a, Monoid b, Monoid c, Monoid d) => Monoid (a, b, c, d) where
  mempty = (mempty, mempty, mempty, mempty)

instance Functor [] where
  fmap f xs = map f xs

instance Applicative [] where
  pure x = [x]
  liftA2 f xs ys = genToList (genBind (genFromList xs) (\x -> mapGen (f x) (genFromList ys)))
  xs *> ys = xs >>= \_ -> ys

instance Monad [] where
  xs >>= f = genToList (genBind (genFromList xs) (\x -> genFromList (f x)))

instance MonadFail [] where
  fail _ = []

instance Alternative [] where
  empty = []
  xs <|> ys = xs ++ ys

instance MonadPlus []

instance Functor NonEmpty where
  fmap f (x :| xs) = f x :| map f xs

instance Applicative NonEmpty where
  pure x = x :| []
  fs <*> xs = fs >>= \f -> fmap f xs

instance Monad NonEmpty where
  (x :| xs) >>= f = case f x of
    y :| ys -> y :| (ys ++ (xs >>= \other -> case f other of z :| zs -> z : zs))

instance Functor Maybe where
  fmap f m = maybe Nothing (\x -> Just (f x)) m

instance Applicative Maybe where
  pure x = Just x
  mf <*> m = maybe Nothing (\f -> fmap f m) mf
  liftA2 f (Just x) (Just y) = Just (f x y)
  liftA2 _ _ _ = Nothing
  m *> n = maybe Nothing (\_ -> n) m

instance Monad Maybe where
  m >>= f = maybe Nothing f m

instance MonadFail Maybe where
  fail _ = Nothing

instance Alternative Maybe where
  empty = Nothing
  Nothing <|> n = n
  m <|> _ = m

instance MonadPlus Maybe

instance Functor (Either e) where
  fmap f m = either Left (\x -> Right (f x)) m

instance Applicative (Either e) where
  pure x = Right x
  mf <*> m = either Left (\f -> fmap f m) mf

instance Monad (Either e) where
  m >>= f = either Left f m

instance Functor ((->) r) where
  fmap f g = f . g

instance Applicative ((->) r) where
  pure x = \_ -> x
  f <*> g = \r -> f r (g r)
  liftA2 f g h = \r -> f (g r) (h r)

instance Monad ((->) r) where
  g >>= f = \r -> f (g r) r

instance Functor ((,) a) where
  fmap f (a, x) = (a, f x)

instance Monoid a => Applicative ((,) a) where
  pure x = (mempty, x)
  (a, f) <*> (b, x) = (a <> b, f x)

instance Monoid a => Monad ((,) a) where
  (a, x) >>= f = case f x of (b, y) -> (a <> b, y)

instance Functor ((,,) a b) where
  fmap f (a, b, x) = (a, b, f x)
