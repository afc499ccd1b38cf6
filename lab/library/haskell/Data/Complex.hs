-- | Complex numbers.
module Data.Complex (Complex (..), realPart, imagPart, conjugate, mkPolar, cis, polar, magnitude, phase) where

infix 6 :+

data Complex a = !a :+ !a
  deriving (Eq, Show, Read, Foldable, Traversable)

realPart :: Complex a -> a
realPart (x :+ _) = x

imagPart :: Complex a -> a
imagPart (_ :+ y) = y

{-# INLINE conjugate #-}
conjugate :: Num a => Complex a -> Complex a
conjugate (x :+ y) = x :+ negate y

mkPolar :: Floating a => a -> a -> Complex a
mkPolar radius angle = (radius * cos angle) :+ (radius * sin angle)

cis :: Floating a => a -> Complex a
cis angle = cos angle :+ sin angle

polar :: RealFloat a => Complex a -> (a, a)
polar z = (magnitude z, phase z)

-- | The power of two that 'magnitude' and division take out, so that squares do not overflow.
scaleOf :: RealFloat a => Complex a -> Int
scaleOf (x :+ y) = max (exponent x) (exponent y)

magnitude :: RealFloat a => Complex a -> a
magnitude z = case fmap (scaleFloat (negate k)) z of x :+ y -> scaleFloat k (sqrt (x * x + y * y))
  where
    k = scaleOf z

phase :: RealFloat a => Complex a -> a
phase (x :+ y) = if x == 0 && y == 0 then 0 else atan2 y x

instance Functor Complex where
  fmap f (x :+ y) = f x :+ f y

instance RealFloat a => Num (Complex a) where
  (a :+ b) + (c :+ d) = (a + c) :+ (b + d)
  (a :+ b) - (c :+ d) = (a - c) :+ (b - d)
  (a :+ b) * (c :+ d) = (a * c - b * d) :+ (a * d + b * c)
  negate z = fmap negate z
  abs z = magnitude z :+ 0
  signum z = if z == 0 then 0 else let radius = magnitude z in fmap (/ radius) z
  fromInteger n = fromInteger n :+ 0

instance RealFloat a => Fractional (Complex a) where
  (a :+ b) / divisor@(c :+ d) = case fmap (scaleFloat (negate (scaleOf divisor))) divisor of
    c' :+ d' -> let norm = c * c' + d * d' in ((a * c' + b * d') / norm) :+ ((b * c' - a * d') / norm)
  fromRational r = fromRational r :+ 0

instance RealFloat a => Floating (Complex a) where
  pi = pi :+ 0
  exp (x :+ y) = mkPolar (exp x) y
  log z = log (magnitude z) :+ phase z
  sqrt z@(x :+ y)
    | z == 0 = 0
    | x < 0 = small :+ withSign large
    | otherwise = large :+ withSign small
    where
      large = sqrt ((magnitude z + abs x) / 2)
      small = abs y / (large * 2)
      withSign v = if y < 0 then negate v else v
  z ** w
    | w == 0 = 1
    | z == 0 && realPart w > 0 = 0
    | z == 0 = if realPart w < 0 then (1 / 0) :+ 0 else (0 / 0) :+ (0 / 0)
    | otherwise = exp (log z * w)
  sin (x :+ y) = (sin x * cosh y) :+ (cos x * sinh y)
  cos (x :+ y) = (cos x * cosh y) :+ negate (sin x * sinh y)
  sinh (x :+ y) = (cos y * sinh x) :+ (sin y * cosh x)
  cosh (x :+ y) = (cos y * cosh x) :+ (sin y * sinh x)
  asin z = overI (log (timesI z + sqrt (1 - z * z)))
  acos z = overI (log (z + timesI (sqrt (1 - z * z))))
  atan z@(x :+ y) = overI (log (((1 - y) :+ x) / sqrt (1 + z * z)))
  asinh z = log (z + sqrt (z * z + 1))
  acosh z = log (z + sqrt (z + 1) * sqrt (z - 1))
  atanh z = 0.5 * log ((1 + z) / (1 - z))

timesI, overI :: Num a => Complex a -> Complex a
timesI (x :+ y) = negate y :+ x
overI (x :+ y) = y :+ negate x
