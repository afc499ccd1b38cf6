{-# LANGUAGE BangPatterns #-}
module Integrate (bellArea) where

import Series

-- | The area under exp (-x^2) over some strips of one width, by the midpoint rule.
bellArea :: Fractional a => Int -> a -> a -> a -> a
bellArea 0 _ _ !area = area
bellArea strips !width !left !area = bellArea (strips - 1) width (left + width) (area + width * height)
  where
    middle = left + width / 2
    height = exponential 12 (negate (middle * middle)) 1 1 0
