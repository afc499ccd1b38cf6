-- Terms indexed by their type, whose evaluation crosses a type equality at every constructor.
data Term a where
  Whole :: Int -> Term Int
  Real :: !Double -> Term Double
  Letter :: Char -> Term Char
  Sum :: Num a => Term a -> Term a -> Term a
  Digest :: Value a => Term a -> Term Int
  Choose :: Term Int -> Term a -> Term a -> Term a
  Couple :: Term a -> Term b -> Term (a, b)
  Second :: Term (a, b) -> Term b
  Twice :: Term a -> Term [a]
  Head :: Sequence s => Term s -> Term (Item s)
  Bind :: Term a -> (Term a -> Term b) -> Term b
  Known :: a -> Term a

class Sequence s where { type Item s; leading :: s -> Item s }
instance Sequence [a] where { type Item [a] = a; leading (x : _) = x }
instance Sequence (a, b) where { type Item (a, b) = a; leading = fst }

evaluate :: Term a -> a
evaluate (Whole n) = n
evaluate (Real x) = x / 2
evaluate (Letter c) = succ c
evaluate (Sum a b) = evaluate a + evaluate b
evaluate (Digest a) = digest (evaluate a)
evaluate (Choose (evaluate -> n) a b) = if odd n then evaluate a else evaluate b
evaluate (Couple a b) = (evaluate a, evaluate b)
evaluate (Second pair) = snd (evaluate pair)
evaluate (Twice (evaluate -> x)) = [x, x]
evaluate (Head s) = leading (evaluate s)
evaluate (Bind a body) = evaluate (body (Known (evaluate a)))
evaluate (Known x) = x
