module Solver (conjugateGradients, richardson, powerIteration) where

import Matrix
import Vector

-- | Improves an estimate, given its residual and a search direction.
conjugateGradients :: (Eq a, Fractional a) => Int -> [[a]] -> [a] -> [a] -> [a] -> [a]
conjugateGradients steps matrix estimate residual direction
  | steps == 0 || energy == 0 = estimate
  | otherwise = conjugateGradients (steps - 1) matrix (addScaled stride direction estimate) next turned
  where
    energy = dot 0 residual residual
    image = apply matrix direction
    stride = energy / dot 0 direction image
    next = addScaled (negate stride) image residual
    turned = addScaled (dot 0 next next / energy) direction next

richardson :: Fractional a => Int -> [[a]] -> [a] -> [a] -> [a]
richardson 0 _ _ estimate = estimate
richardson steps matrix target estimate = richardson (steps - 1) matrix target (addScaled 0.25 residual estimate)
  where
    residual = addScaled (-1) (apply matrix estimate) target

powerIteration :: Fractional a => Int -> [[a]] -> [a] -> [a]
powerIteration 0 _ xs = xs
powerIteration steps matrix xs = powerIteration (steps - 1) matrix (scale (recip (normOne image)) image)
  where
    image = apply matrix xs
