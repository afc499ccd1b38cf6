-- Floating point at work: a convex hull, root finding, integration, an orbit and a Fourier transform.
{-# LANGUAGE BangPatterns #-}
module Main where

import Data.Complex
import Data.List (foldl', sort)

data V a = V !a !a deriving (Eq, Ord, Show)

instance Functor V where fmap f (V x y) = V (f x) (f y)
instance Applicative V where
  pure a = V a a
  V f g <*> V x y = V (f x) (g y)
instance Foldable V where foldMap f (V x y) = f x <> f y

infixl 6 ^+^, ^-^
infixr 7 *^

(^+^), (^-^) :: (Applicative f, Num a) => f a -> f a -> f a
a ^+^ b = (+) <$> a <*> b
a ^-^ b = a ^+^ (-1) *^ b

(*^) :: (Functor f, Num a) => a -> f a -> f a
(*^) = fmap . (*)

norm :: (Foldable f, Functor f, Floating a) => f a -> a
norm = sqrt . sum . fmap (^ 2)

hull :: (Num a, Ord a) => [V a] -> [V a]
hull points = half sorted ++ half (reverse sorted)
  where
    sorted = sort points
    half = reverse . tail . foldl' add []
    add (b : rest@(a : _)) p | cross (b ^-^ a) (p ^-^ a) <= 0 = add rest p
    add chain p = p : chain
    cross (V a b) (V c d) = a * d - b * c

newton :: (Fractional a, Ord a) => a -> (a -> a) -> (a -> a) -> a -> a
newton tolerance f f' = until ((< tolerance) . abs . f) (\x -> x - f x / f' x)

simpson :: Fractional a => Int -> (a -> a) -> a -> a -> a
simpson n f a b = h / 3 * (f a + f b + go 1 0)
  where
    h = (b - a) / fromIntegral n
    go !i !acc | i == n = acc
               | otherwise = go (i + 1) (acc + (if odd i then 4 else 2) * f (a + fromIntegral i * h))

fft :: RealFloat a => [Complex a] -> [Complex a]
fft [x] = [x]
fft xs = zipWith (+) evens odds ++ zipWith (-) evens odds
  where
    (es, os) = foldr (\x (l, r) -> (x : r, l)) ([], []) xs
    evens = fft es
    odds = zipWith (\k z -> cis (-2 * pi * fromInteger k / fromIntegral (length xs)) * z) [0 ..] (fft os)

places :: RealFrac a => Int -> a -> Double
places n x = fromInteger (round (x * 10 ^ n)) / 10 ^^ n

main :: IO ()
main = do
  print (hull [V (n * 7 `mod` 11) (n * n `mod` 13) | n <- [1 .. 20 :: Int]])
  let root tolerance = newton tolerance (\x -> x * x - 2) (2 *) 1
  print (root 1e-12 :: Double, root 1e-4 :: Float, root 1e-4 :: Rational)
  print (places 6 (simpson 100 sin 0 pi), simpson 2 (^ 3) 0 (1 :: Rational))
  let fall (p, v) = let v' = v ^-^ (0.01 / norm p ^ 3) *^ p in (p ^+^ 0.01 *^ v', v')
  print (places 4 <$> fst (iterate fall (V 1 0, V 0 1) !! 314))
  print (map (places 3 . magnitude) (fft [1, 1, 1, 1, 0, 0, 0, 0]))
