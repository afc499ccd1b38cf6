{-# LANGUAGE BangPatterns #-}
-- | A polynomial is its list of coefficients, the constant first.
module Polynomial (add, addMultiple, multiply, valueAt, differentiate, trim) where

add :: Num a => [a] -> [a] -> [a]
add (x : xs) (y : ys) = x + y : add xs ys
add xs [] = xs
add [] ys = ys

-- | @addMultiple k xs ys@ is k * xs + ys.
addMultiple :: Num a => a -> [a] -> [a] -> [a]
addMultiple _ [] ys = ys
addMultiple k (x : xs) [] = k * x : addMultiple k xs []
addMultiple k (x : xs) (y : ys) = z : rest
  where
    !z = k * x + y
    !rest = addMultiple k xs ys

multiply :: Num a => [a] -> [a] -> [a]
multiply [] _ = []
multiply (x : xs) ys = addMultiple x ys (0 : multiply xs ys)

valueAt :: Num a => a -> [a] -> a
valueAt _ [] = 0
valueAt x (c : cs) = c + x * valueAt x cs

-- | Takes the exponent of the first coefficient after the constant.
differentiate :: Num a => a -> [a] -> [a]
differentiate k (_ : rest@(c : _)) = k * c : differentiate (k + 1) rest
differentiate _ _ = []

trim :: (Eq a, Num a) => [a] -> [a]
trim [] = []
trim (c : cs) = case trim cs of
  [] | c == 0 -> []
  rest -> c : rest
