{-# LANGUAGE BangPatterns #-}
module Polynomial (evaluate) where

-- | A polynomial at a point. The highest coefficient comes first.
evaluate :: Num a => [a] -> a -> a
evaluate coefficients x = go 0 coefficients
  where
    go !value [] = value
    go !value (c : cs) = go (value * x + c) cs
