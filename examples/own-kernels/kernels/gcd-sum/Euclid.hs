module Euclid (euclid) where

euclid :: Integral a => a -> a -> a
euclid a 0 = a
euclid a b = euclid b (a `rem` b)
