{-# LANGUAGE BangPatterns #-}
module Vector (dot, addScaled, scale, normOne, outer) where

dot :: Num a => a -> [a] -> [a] -> a
dot !acc (x : xs) (y : ys) = dot (acc + x * y) xs ys
dot !acc _ _ = acc

-- | @addScaled k xs ys@ is k * xs + ys.
addScaled :: Num a => a -> [a] -> [a] -> [a]
addScaled k (x : xs) (y : ys) = let !z = k * x + y in z : addScaled k xs ys
addScaled _ _ _ = []

scale :: Num a => a -> [a] -> [a]
scale _ [] = []
scale k (x : xs) = k * x : scale k xs

normOne :: Num a => [a] -> a
normOne [] = 0
normOne (x : xs) = abs x + normOne xs

outer :: Num a => [a] -> [a] -> [[a]]
outer [] _ = []
outer (x : xs) ys = scale x ys : outer xs ys
