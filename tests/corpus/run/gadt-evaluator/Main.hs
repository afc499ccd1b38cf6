{-# LANGUAGE DataKinds, DeriveTraversable, GADTs, KindSignatures, RankNTypes, StandaloneDeriving, TypeOperators #-}
import Data.Kind (Type)
import Data.Type.Equality

data Expr a where
  Number :: Int -> Expr Int
  Real :: !Double -> Expr Double
  Flag :: Bool -> Expr Bool
  Add :: Num a => Expr a -> Expr a -> Expr a
  If :: Expr Bool -> Expr a -> Expr a -> Expr a
  Less :: (Show a, Ord a) => Expr a -> Expr a -> Expr Bool
  Pair :: Expr a -> Expr b -> Expr (a, b)
  First :: Expr (a, b) -> Expr a
  Lambda :: (Expr a -> Expr b) -> Expr (a -> b)
  Apply :: Expr (a -> b) -> Expr a -> Expr b
  Value :: a -> Expr a

eval :: Expr a -> a
eval (Number n) = n
eval (Real x) = x * 2
eval (Flag b) = b
eval (Add a b) = eval a + eval b
eval (If c t e) = if eval c then eval t else eval e
eval (Less a b) = eval a < eval b
eval (Pair a b) = (eval a, eval b)
eval (First p) = fst (eval p)
eval (Lambda f) = \x -> eval (f (Value x))
eval (Apply f x) = eval f (eval x)
eval (Value x) = x

data Ty :: Type -> Type where
  TInt :: Ty Int
  TDouble :: Ty Double
  TChar :: Ty Char
  TList :: Ty a -> Ty [a]
  TPair :: Ty a -> Ty b -> Ty (a, b)
  TFun :: Ty a -> Ty b -> Ty (a -> b)

deriving instance Show (Ty a)
deriving instance Eq (Ty a)

zero :: Ty a -> a
zero TInt = 0
zero TDouble = 0.5
zero TChar = 'z'
zero (TList t) = [zero t]
zero (TPair a b) = (zero a, zero b)
zero (TFun _ b) = const (zero b)

render :: Ty a -> a -> String
render TInt 0 = "zero"
render TInt n = show (n + 1)
render TDouble x = show (x / 4)
render TChar 'z' = "last"
render TChar c = [c]
render (TList TChar) "z" = "a string"
render (TList t) xs = unwords (map (render t) xs)
render (TPair a b) (x, y) = render a x ++ "&" ++ render b y
render (TFun a b) f = render b (f (zero a))

same :: Ty a -> Ty b -> Maybe (a :~: b)
same TInt TInt = Just Refl
same TDouble TDouble = Just Refl
same (TList a) (TList b) = do
  Refl <- same a b
  return Refl
same _ _ = Nothing

convert :: Ty a -> Ty b -> a -> Maybe b
convert a b x = case same a b of
  Just Refl -> Just x
  Nothing -> Nothing

showFirst :: Show a => Ty a -> a -> String
showFirst (TPair _ _) p = show p ++ show [p]
showFirst _ x = show x

data Nat = Z | S Nat

data Vec (n :: Nat) a where
  Nil :: Vec 'Z a
  (:>) :: a -> Vec n a -> Vec ('S n) a

infixr 5 :>

deriving instance Show a => Show (Vec n a)
deriving instance Functor (Vec n)
deriving instance Foldable (Vec n)

zipVec :: Vec n a -> Vec n b -> Vec n (a, b)
zipVec Nil Nil = Nil
zipVec (a :> as) (b :> bs) = (a, b) :> zipVec as bs

data Tagged a where
  Count :: {amount :: Int, weight :: Double} -> Tagged Int
  Items :: {items :: [b]} -> Tagged [b]

main :: IO ()
main = do
  print (eval (If (Less (Number 1) (Number 2)) (Add (Real 1.5) (Real 2)) (Real 0)))
  print (eval (First (Pair (Apply (Lambda (\x -> Add x x)) (Number 21)) (Flag True))))
  let ty = TPair (TList TDouble) (TPair (TFun TInt TChar) (TList TChar))
  putStrLn (render ty (zero ty))
  putStrLn (render (TList TInt) [0, 1])
  print (ty, TList TInt == TList TInt)
  print (convert (TList TDouble) (TList TDouble) [1.5], convert TInt TDouble 3)
  putStrLn (showFirst (TPair TInt TChar) (1, 'x'))
  let v = 1 :> 2 :> 3 :> Nil :: Vec ('S ('S ('S 'Z))) Int
  print (zipVec v (fmap show v), sum v)
  print (amount (Count 1 2), weight ((Count 1 2) {weight = 4}), items (Items "ab"))
