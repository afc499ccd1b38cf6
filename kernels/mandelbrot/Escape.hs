{-# LANGUAGE BangPatterns #-}
module Escape (escapeTime) where

import Data.Complex (Complex (..))

-- | The steps before z -> z * z + c leaves the circle of radius 2, up to a limit.
escapeTime :: RealFloat a => Int -> Complex a -> Int
escapeTime limit c = go 0 c
  where
    go !steps z@(x :+ y)
      | steps >= limit || x * x + y * y > 4 = steps
      | otherwise = go (steps + 1) (z * z + c)
