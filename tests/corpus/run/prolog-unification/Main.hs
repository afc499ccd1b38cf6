-- A tiny Prolog: unification in Maybe, resolution in the list monad, failing patterns in do.
module Main where

import Control.Monad
import Data.List (intercalate)
import Data.Maybe (maybeToList)

data Term = Var String Int | Fun String [Term] deriving Eq
data Rule = Term :- [Term]
type Bindings = [(Term, Term)]

instance Show Term where
  show (Var x _) = x
  show (Fun "cons" [h, t]) = show h ++ ":" ++ show t
  show (Fun f []) = f
  show (Fun f args) = f ++ "(" ++ intercalate ", " (map show args) ++ ")"
  showList ts = showString ("{" ++ intercalate "; " (map show ts) ++ "}")

resolve :: Bindings -> Term -> Term
resolve env v@Var {} = maybe v (resolve env) (lookup v env)
resolve env (Fun f args) = Fun f (resolve env <$> args)

unify :: MonadPlus m => Bindings -> (Term, Term) -> m Bindings
unify env (a, b) = case (resolve env a, resolve env b) of
  (s, t) | s == t -> return env
  (v@(Var _ _), t) -> return ((v, t) : env)
  (t, v@(Var _ _)) -> return ((v, t) : env)
  (Fun f as, Fun g bs) -> guard (f == g && length as == length bs) >> foldM unify env (zip as bs)

prove :: [Rule] -> Int -> Bindings -> [Term] -> [Bindings]
prove _ _ env [] = [env]
prove rules depth env (goal : goals) = do
  conclusion :- premises <- rules
  env' <- maybeToList (unify env (goal, rename conclusion))
  prove rules (depth + 1) env' (map rename premises ++ goals)
  where
    rename (Var x _) = Var x depth
    rename (Fun f args) = Fun f (map rename args)

main :: IO ()
main = do
  let [x, y, z, h] = [Var [c] 0 | c <- "XYZH"]
      nil = Fun "nil" []
      cons a b = Fun "cons" [a, b]
      list = foldr (cons . flip Fun [] . return) nil
      append a b c = Fun "append" [a, b, c]
      rules = [append nil y y :- [], append (cons h x) y (cons h z) :- [append x y z]]
      ask goal = [resolve env goal | env <- prove rules 1 [] [goal]]
  mapM_ print (ask (append x y (list "abc")))
  print (ask (append (list "a") (list "b") z), ask (append (list "a") y (list "b")))
  print (length (unify [] (cons x x, list "a") :: [Bindings]))
  print (do { Fun name [_, _, _] <- ask (append x y nil) ++ [nil, x]; return name })
