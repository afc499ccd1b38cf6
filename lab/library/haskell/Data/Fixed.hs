-- | Division and remainder of real numbers, rounding towards negative infinity.
module Data.Fixed (div', mod', divMod') where

div' :: (Real a, Integral b) => a -> a -> b
div' x y = floor (toRational x / toRational y)

mod' :: Real a => a -> a -> a
mod' x y = x - fromInteger (div' x y) * y

divMod' :: (Real a, Integral b) => a -> a -> (b, a)
divMod' x y = let quotient = div' x y in (quotient, x - fromIntegral quotient * y)
