-- Normalisation by evaluation, with functions inside data, on Church numerals.
module Main where

import Data.List (elemIndex)

data Named = V Char | L Char Named | A Named Named
data Term = Var Int | Lam Term | App Term Term deriving (Eq, Show)
data Value = Fun (Value -> Value) | Stuck Int [Value]

index :: [Char] -> Named -> Maybe Term
index scope (V x) = Var <$> elemIndex x scope
index scope (L x b) = Lam <$> index (x : scope) b
index scope (A f a) = App <$> index scope f <*> index scope a

eval :: [Value] -> Term -> Value
eval env (Var i) = env !! i
eval env (Lam b) = Fun (\v -> eval (v : env) b)
eval env (App f a) = eval env f # eval env a
  where
    Fun g # v = g v
    Stuck level vs # v = Stuck level (v : vs)

quote :: Int -> Value -> Term
quote depth (Fun f) = Lam (quote (succ depth) (f (Stuck depth [])))
quote depth (Stuck level vs) = foldr (flip App . quote depth) (Var (depth - level - 1)) vs

church :: Int -> Named
church n = L 'f' (L 'x' (iterate (A (V 'f')) (V 'x') !! n))

unchurch :: Term -> Maybe Int
unchurch (Lam (Lam body)) = go 0 body
  where
    go n (Var 0) = Just n
    go n (App (Var 1) t) = go (n + 1) t
    go _ _ = Nothing
unchurch _ = Nothing

lams :: String -> [Named] -> Named
lams xs body = foldr L (foldl1 A body) xs

main :: IO ()
main = do
  let plus = lams "mnfx" [V 'm', V 'f', V 'n' `A` V 'f' `A` V 'x']
      times = lams "mnf" [V 'm', A (V 'n') (V 'f')]
      normal = fmap (quote 0 . eval []) . index []
  print (normal (plus `A` church 1 `A` church 1))
  print (normal (times `A` church 12 `A` church 11) >>= unchurch)
  print (normal (church 10 `A` church 2) >>= unchurch)
  print (normal (V 'z'), unchurch =<< normal plus)
