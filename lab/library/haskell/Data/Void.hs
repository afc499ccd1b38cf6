-- | The type with no values.
module Data.Void (Void, absurd, vacuous) where

data Void
  deriving (Eq, Ord, Show)

absurd :: Void -> a
absurd impossible = case impossible of {}

vacuous :: Functor f => f Void -> f a
vacuous m = fmap absurd m
