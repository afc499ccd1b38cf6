-- | An instance of Show for functions.
module Text.Show.Functions () where

instance Show (a -> b) where
  show _ = "<function>"
