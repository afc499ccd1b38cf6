-- | A recent addition to "Data.Function", which older programs define for themselves.
module Lab.Optional.Function (applyWhen) where

applyWhen :: Bool -> (a -> a) -> a -> a
applyWhen test f x = if test then f x else x
