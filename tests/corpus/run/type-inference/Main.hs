-- Algorithm W in ExceptT over State, with substitutions in Data.Map.
{-# LANGUAGE FlexibleContexts #-}
module Main (main) where

import Control.Monad.Except
import Control.Monad.State
import Data.Map (Map)
import qualified Data.Map as M
import Data.Set (Set, (\\))
import qualified Data.Set as S

infixl 9 :$
infixr 5 :->

data Term = Var String | Lit Int | Term :$ Term | Lam String Term | Let String Term Term
data Type = TVar Int | TInt | Type :-> Type deriving (Eq, Ord)
data Scheme = Forall [Int] Type

instance Show Type where
  showsPrec _ (TVar n) = showChar 't' . shows n
  showsPrec _ TInt = showString "Int"
  showsPrec d (a :-> b) = showParen (d > 5) $ showsPrec 6 a . showString " -> " . showsPrec 5 b

type Subst = Map Int Type

class Types t where
  free :: t -> Set Int
  apply :: Subst -> t -> t

instance Types Type where
  free (TVar n) = S.singleton n
  free TInt = S.empty
  free (a :-> b) = free a `S.union` free b
  apply s t@(TVar n) = M.findWithDefault t n s
  apply s (a :-> b) = apply s a :-> apply s b
  apply _ t = t

instance Types Scheme where
  free (Forall vs t) = free t \\ S.fromList vs
  apply s (Forall vs t) = Forall vs (apply (foldr M.delete s vs) t)

instance Types v => Types (Map k v) where
  free = foldMap free
  apply = fmap . apply

after :: Subst -> Subst -> Subst
s `after` r = apply s r <> s

type Infer = ExceptT String (State Int)

fresh :: MonadState Int m => m Type
fresh = state (\n -> (TVar n, n + 1))

unify :: Type -> Type -> Infer Subst
unify (a :-> b) (c :-> d) = do
  s <- unify a c
  r <- unify (apply s b) (apply s d)
  return (r `after` s)
unify a b | a == b = return M.empty
unify (TVar n) t
  | n `S.member` free t = throwError $ "infinite type: " ++ show (TVar n) ++ " = " ++ show t
  | otherwise = return (M.singleton n t)
unify t v@TVar{} = unify v t
unify a b = throwError $ unwords ["cannot match", show a, "with", show b]

infer :: Map String Scheme -> Term -> Infer (Subst, Type)
infer _ (Lit _) = pure (mempty, TInt)
infer env (Var x) = case M.lookup x env of
  Nothing -> throwError ("unbound: " ++ x)
  Just (Forall vs t) -> do
    ts <- mapM (const fresh) vs
    return (M.empty, apply (M.fromList (zip vs ts)) t)
infer env (Lam x body) = do
  a <- fresh
  (s, b) <- infer (M.insert x (Forall [] a) env) body
  return (s, apply s a :-> b)
infer env (f :$ x) = do
  r <- fresh
  (s1, tf) <- infer env f
  (s2, tx) <- infer (apply s1 env) x
  s3 <- unify (apply s2 tf) (tx :-> r)
  return (foldr1 after [s3, s2, s1], apply s3 r)
infer env (Let x e body) = do
  (s1, t) <- infer env e
  let env' = apply s1 env
      scheme = Forall (S.toList (free t \\ free env')) t
  (s2, b) <- infer (M.insert x scheme env') body
  return (s2 `after` s1, b)

main :: IO ()
main = forM_ examples $ \term ->
    putStrLn . either ("error: " ++) (show . snd) . flip evalState 0 . runExceptT $ infer M.empty term
  where
    [f, g, x] = map Var ["f", "g", "x"]
    examples =
      [ Lam "f" (Lam "g" (Lam "x" (f :$ x :$ (g :$ x))))
      , Let "f" (Lam "x" x) (f :$ f :$ Lit 1)
      , Lam "x" (x :$ x)
      , Lit 1 :$ Lit 2
      , g
      ]
