module Cubic (cubic) where

cubic :: Num a => a -> a -> a
cubic c x = x * x * x + 2 * x - c
