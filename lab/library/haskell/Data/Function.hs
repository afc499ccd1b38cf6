-- | Combinators on functions.
module Data.Function (id, const, (.), flip, ($), (&), on, fix, module Lab.Optional.Function) where

import Lab.Optional.Function

infixl 1 &
infixl 0 `on`

{-# BRANCH (&) #-}
(&) :: a -> (a -> b) -> b
x & f = f x

{-# INLINE on #-}
on :: (b -> b -> c) -> (a -> b) -> a -> a -> c
on combine key = \x y -> combine (key x) (key y)

-- | Unfolded at each call, so that a knot of function type is eta-expanded like any other.
{-# BRANCH fix #-}
fix :: (a -> a) -> a
fix f = let knot = f knot in knot
