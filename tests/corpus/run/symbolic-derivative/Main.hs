-- One Floating function run on doubles, on dual numbers of dual numbers, and on syntax trees.
module Main where

infixl 6 :+, :-
infixl 7 :*, :/

data Expr = X | K Double | Expr :+ Expr | Expr :- Expr | Expr :* Expr | Expr :/ Expr | Call String Expr
  deriving (Eq, Show)

instance Num Expr where
  K 0 + e = e
  e + K 0 = e
  K a + K b = K (a + b)
  a + b = a :+ b
  e - K 0 = e
  a - b = a :- b
  K 0 * _ = 0
  _ * K 0 = 0
  K 1 * e = e
  e * K 1 = e
  a * b = a :* b
  negate (K a) = K (negate a)
  negate e = K (-1) * e
  abs = Call "abs"
  signum = Call "signum"
  fromInteger = K . fromInteger

instance Fractional Expr where
  (/) = (:/)
  fromRational = K . fromRational

instance Floating Expr where
  pi = K pi
  exp = Call "exp"; log = Call "log"
  sin = Call "sin"; cos = Call "cos"

data Dual a = Dual { value, slope :: a }

chain :: Num a => (a -> a) -> (a -> a) -> Dual a -> Dual a
chain f f' (Dual x dx) = Dual (f x) (dx * f' x)

instance Num a => Num (Dual a) where
  Dual a a' + Dual b b' = Dual (a + b) (a' + b')
  Dual a a' * Dual b b' = Dual (a * b) (a' * b + a * b')
  negate = chain negate (const (-1))
  abs = chain abs signum
  signum = chain signum (const 0)
  fromInteger n = Dual (fromInteger n) 0

instance Fractional a => Fractional (Dual a) where
  recip = chain recip (\x -> -1 / (x * x))
  fromRational r = Dual (fromRational r) 0

instance Floating a => Floating (Dual a) where
  pi = Dual pi 0
  exp = chain exp exp
  log = chain log recip
  sin = chain sin cos
  cos = chain cos (negate . sin)

derivative :: Num a => (Dual a -> Dual a) -> a -> a
derivative f x = slope (f (Dual x 1))

wave :: Floating a => a -> a
wave x = x * sin x + exp (2 * x)

main :: IO ()
main = do
  let rounded x = fromIntegral (round (x * 1e6 :: Double)) / 1e6 :: Double
  print (map rounded [wave 1, derivative wave 1, derivative (derivative wave) 1, derivative sqrt 4])
  print (wave X)
  print (derivative wave X)
  print (derivative (\x -> x ^ 3 - 2 * x) (5 :: Integer))
