module Matrix (Matrix (..)) where

-- | A 2 by 2 matrix, row by row.
data Matrix a = Matrix !a !a !a !a

instance Num a => Num (Matrix a) where
  Matrix a b c d + Matrix e f g h = Matrix (a + e) (b + f) (c + g) (d + h)
  Matrix a b c d * Matrix e f g h =
    Matrix (a * e + b * g) (a * f + b * h) (c * e + d * g) (c * f + d * h)
  negate (Matrix a b c d) = Matrix (negate a) (negate b) (negate c) (negate d)
  fromInteger k = Matrix (fromInteger k) 0 0 (fromInteger k)
  abs _ = error "Matrix: abs"
  signum _ = error "Matrix: signum"
