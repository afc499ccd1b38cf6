module Summary (Both (..), Largest (..), summarise) where

-- | Two summaries at once.
data Both a b = Both !a !b deriving (Show)

instance (Semigroup a, Semigroup b) => Semigroup (Both a b) where
  Both a b <> Both c d = Both (a <> c) (b <> d)

instance (Monoid a, Monoid b) => Monoid (Both a b) where
  mempty = Both mempty mempty

newtype Largest = Largest Int deriving (Show)

instance Semigroup Largest where
  Largest a <> Largest b = Largest (max a b)

instance Monoid Largest where
  mempty = Largest minBound

-- | Combines the measures of all numbers from low to high, half by half.
summarise :: Monoid m => (Int -> m) -> Int -> Int -> m
summarise measure low high
  | low > high = mempty
  | low == high = measure low
  | otherwise = summarise measure low middle <> summarise measure (middle + 1) high
  where
    middle = (low + high) `quot` 2
