-- | Evaluating the values that a strict container stores.
module Lab.Strict (forceJust, forceElements) where

import Lab.Foldable

{-# INLINE forceJust #-}
forceJust :: Maybe a -> Maybe a
forceJust found = found >>= \x -> Just $! x

{-# INLINE forceElements #-}
forceElements :: Foldable t => t a -> t a
forceElements t = foldl' (\done x -> x `seq` done) () t `seq` t
