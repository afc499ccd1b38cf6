{-# LANGUAGE NoImplicitPrelude #-}

-- | The middle of the numeric tower: integer division, fractions and rounding.
module Lab.Real where

import Lab.Base
import Lab.Enum
import Lab.Eq
import Lab.Error
import Lab.Gen
import Lab.Num
import Lab.Prim
import Lab.Show

infixr 8 ^, ^^
infixl 7 /, `quot`, `rem`, `div`, `mod`, %, :%

-- | In lowest terms, with a positive denominator.
data Ratio a = !a :% !a

type Rational = Ratio Integer

class (Num a, Ord a) => Real a where
  toRational :: a -> Rational

class (Real a, Enum a) => Integral a where
  quot, rem, div, mod :: a -> a -> a
  quotRem, divMod :: a -> a -> (a, a)
  toInteger :: a -> Integer

  -- | For a type that can do better than Euclid. Users do not see this method.
  ownGcd :: Maybe (a -> a -> a)
  ownGcd = Nothing
  quot n d = fst (quotRem n d)
  rem n d = snd (quotRem n d)
  div n d = fst (divMod n d)
  mod n d = snd (divMod n d)
  divMod n d = case quotRem n d of
    (q, r) -> if signum r == negate (signum d) then (q - 1, r + d) else (q, r)

class Num a => Fractional a where
  (/) :: a -> a -> a
  recip :: a -> a
  fromRational :: Rational -> a
  x / y = x * recip y
  recip x = 1 / x

class (Real a, Fractional a) => RealFrac a where
  properFraction :: Integral b => a -> (b, a)
  truncate, round, ceiling, floor :: Integral b => a -> b
  truncate x = fst (properFraction x)
  round x = case properFraction x of
    (whole, part) ->
      let away = if part < 0 then whole - 1 else whole + 1
       in case compare (abs part) 0.5 of
            LT -> whole
            EQ -> if even whole then whole else away
            GT -> away
  ceiling x = case properFraction x of (whole, part) -> if part > 0 then whole + 1 else whole
  floor x = case properFraction x of (whole, part) -> if part < 0 then whole - 1 else whole

instance Real Int where
  toRational n = primIntToInteger n :% 1

-- The processor traps on @minBound@ by -1, so no primitive sees that divisor.
instance Integral Int where
  {-# INLINE quot #-}
  {-# INLINE rem #-}
  {-# INLINE div #-}
  {-# INLINE mod #-}
  {-# INLINE quotRem #-}
  {-# INLINE divMod #-}
  quot n d
    | d == 0 = divideByZero ()
    | d == -1 = if n == minBound then overflow () else negate n
    | otherwise = primIntQuot n d
  rem n d
    | d == 0 = divideByZero ()
    | d == -1 = 0
    | otherwise = primIntRem n d
  div n d
    | d > 0 = let sign = primIntShiftRight n 63 in primIntXor sign (primWordQuot (primIntXor sign n) d)
    | otherwise = divByNonPositive n d
  mod n d
    | d > 0 = let r = primIntRem n d in r + primIntAnd d (primIntShiftRight r 63)
    | otherwise = modByNonPositive n d
  quotRem n d = (quot n d, rem n d)
  divMod n d = let q = div n d in (q, if d == -1 then 0 else n - q * d)
  toInteger n = primIntToInteger n

{-# NOINLINE divByNonPositive #-}
divByNonPositive :: Int -> Int -> Int
divByNonPositive n d = if rem n d > 0 then quot n d - 1 else quot n d

{-# NOINLINE modByNonPositive #-}
modByNonPositive :: Int -> Int -> Int
modByNonPositive n d = let r = rem n d in if r > 0 then r + d else r

instance Real Integer where
  toRational n = n :% 1

instance Integral Integer where
  quot n d = if d == 0 then divideByZero () else primIntegerQuot n d
  rem n d = if d == 0 then divideByZero () else primIntegerRem n d
  div n d = if d == 0 then divideByZero () else primIntegerDiv n d
  mod n d = if d == 0 then divideByZero () else primIntegerMod n d
  quotRem n d = let q = quot n d in (q, n - q * d)
  divMod n d = let q = div n d in (q, n - q * d)
  toInteger n = n
  ownGcd = Just primIntegerGcd

{-# INLINE fromIntegral #-}
fromIntegral :: (Integral a, Num b) => a -> b
fromIntegral n = fromInteger (toInteger n)

{-# INLINE realToFrac #-}
realToFrac :: (Real a, Fractional b) => a -> b
realToFrac x = fromRational (toRational x)

-- | What the compiler calls for @x ^ 2@.
{-# INLINE square #-}
square :: Num a => a -> a
square x = x * x

{-# INLINE even #-}
even :: Integral a => a -> Bool
even n = n `rem` 2 == 0

{-# INLINE odd #-}
odd :: Integral a => a -> Bool
odd n = not (even n)

{-# INLINABLE gcd #-}
gcd :: Integral a => a -> a -> a
gcd x y = case ownGcd of
  Just own -> own x y
  Nothing -> euclid (abs x) (abs y)
  where
    euclid a b = if b == 0 then a else euclid b (a `rem` b)

{-# INLINABLE lcm #-}
lcm :: Integral a => a -> a -> a
lcm x y = if y == 0 || x == 0 then 0 else abs ((x `quot` gcd x y) * y)

{-# INLINABLE (^) #-}
(^) :: (Num a, Integral b) => a -> b -> a
base ^ power
  | power < 0 = error "Negative exponent"
  | power == 0 = 1
  | otherwise = bySquaring (*) base power

-- | A positive number of copies, combined. The order of the products is the one GHC uses, since it
-- decides how floating-point powers round.
{-# INLINE bySquaring #-}
bySquaring :: Integral b => (a -> a -> a) -> a -> b -> a
bySquaring times base power = lowest base power
  where
    lowest x n
      | even n = lowest (times x x) (n `quot` 2)
      | otherwise = higher x (n `quot` 2) x
    higher x n result
      | n == 0 = result
      | otherwise =
          let square = times x x
           in higher square (n `quot` 2) (if even n then result else times square result)

{-# INLINABLE (^^) #-}
(^^) :: (Fractional a, Integral b) => a -> b -> a
base ^^ power = if power >= 0 then base ^ power else recip (base ^ negate power)

{-# INLINABLE (%) #-}
(%) :: Integral a => a -> a -> Ratio a
n % d = reduce (n * signum d) (abs d)

-- | The denominator is not negative.
{-# INLINABLE reduce #-}
reduce :: Integral a => a -> a -> Ratio a
reduce n d
  | d == 0 = ratioZeroDenominator ()
  | otherwise = let common = gcd n d in (n `quot` common) :% (d `quot` common)

numerator :: Ratio a -> a
numerator (n :% _) = n

denominator :: Ratio a -> a
denominator (_ :% d) = d

instance Eq a => Eq (Ratio a) where
  (a :% b) == (c :% d) = a == c && b == d

instance Integral a => Ord (Ratio a) where
  (a :% b) <= (c :% d) = a * d <= c * b
  (a :% b) < (c :% d) = a * d < c * b

instance Show a => Show (Ratio a) where
  showsPrec precedence (n :% d) = showParen (precedence > 7) (showsPrec 8 n . showString " % " . showsPrec 8 d)

instance Integral a => Num (Ratio a) where
  (a :% b) + (c :% d) = reduce (a * d + c * b) (b * d)
  (a :% b) - (c :% d) = reduce (a * d - c * b) (b * d)
  (a :% b) * (c :% d) = reduce (a * c) (b * d)
  negate (n :% d) = negate n :% d
  abs (n :% d) = abs n :% d
  signum (n :% _) = signum n :% 1
  fromInteger n = fromInteger n :% 1

instance Integral a => Real (Ratio a) where
  toRational (n :% d) = toInteger n :% toInteger d

instance Integral a => Fractional (Ratio a) where
  (a :% b) / (c :% d) = (a * d) % (b * c)
  recip (n :% d) = d % n
  fromRational (n :% d) = fromInteger n % fromInteger d

instance Integral a => RealFrac (Ratio a) where
  properFraction (n :% d) = case quotRem n d of (q, r) -> (fromIntegral q, r :% d)

instance Integral a => Enum (Ratio a) where
  succ x = x + 1
  pred x = x - 1
  toEnum n = fromIntegral n :% 1
  fromEnum x = fromInteger (truncate x)
  enumFrom x = genToList (enumFromGen x)
  enumFromThen x y = genToList (enumFromThenGen x y)
  enumFromTo x z = genToList (enumFromToGen x z)
  enumFromThenTo x y z = genToList (enumFromThenToGen x y z)
  enumFromGen x = fractionalFrom x
  enumFromThenGen x y = fractionalFromThen x y
  enumFromToGen x z = fractionalFromTo x z
  enumFromThenToGen x y z = fractionalFromThenTo x y z

-- | The elements at 0, 1, 2 and so on. Each is computed afresh, so rounding errors do not add up.
{-# INLINE fractionalGen #-}
fractionalGen :: Num a => (a -> Bool) -> (a -> a) -> Gen a
fractionalGen within at = Gen (\step done start ->
  let go !k s = case at k of
        !x -> if within x then step x s (\s' -> go (k + 1) s') else done s
   in go 0 start)

{-# INLINE fractionalFrom #-}
fractionalFrom :: Num a => a -> Gen a
fractionalFrom x = fractionalGen (\_ -> True) (\k -> x + k)

{-# INLINE fractionalFromThen #-}
fractionalFromThen :: Num a => a -> a -> Gen a
fractionalFromThen x y = fractionalGen (\_ -> True) (\k -> x + k * (y - x))

-- | A fractional range runs half a step past its limit.
{-# INLINE fractionalFromTo #-}
fractionalFromTo :: (Ord a, Fractional a) => a -> a -> Gen a
fractionalFromTo x z = let !limit = z + 0.5 in fractionalGen (\e -> e <= limit) (\k -> x + k)

{-# INLINE fractionalFromThenTo #-}
fractionalFromThenTo :: (Ord a, Fractional a) => a -> a -> a -> Gen a
fractionalFromThenTo x y z =
  let !stride = y - x
      !limit = z + stride / 2
   in fractionalGen (\e -> if y >= x then e <= limit else e >= limit) (\k -> x + k * stride)
