-- Propositional formulas with derived Functor, Foldable and Traversable, truth tables and DPLL.
{-# LANGUAGE DeriveTraversable #-}
module Main where

import Control.Monad (ap, mplus, replicateM)
import Data.Foldable (toList)
import Data.List (nub, sortOn)
import Data.Maybe (fromJust, isJust)

infixr 3 :&:
infixr 2 :|:
infixr 1 ==>

data Prop v = Atom v | Not (Prop v) | Prop v :&: Prop v | Prop v :|: Prop v
  deriving (Show, Functor, Foldable, Traversable)

instance Applicative Prop where { pure = Atom; (<*>) = ap }
instance Monad Prop where
  Atom v >>= f = f v
  Not p >>= f = Not (p >>= f)
  (p :&: q) >>= f = (p >>= f) :&: (q >>= f)
  (p :|: q) >>= f = (p >>= f) :|: (q >>= f)

(==>) :: Prop v -> Prop v -> Prop v
p ==> q = Not p :|: q

truth :: Prop Bool -> Bool
truth (Atom b) = b
truth (Not p) = not (truth p)
truth (p :&: q) = truth p && truth q
truth (p :|: q) = truth p || truth q

tautology :: Eq v => Prop v -> Bool
tautology p = and [truth . fromJust $ traverse (`lookup` zip vs row) p | row <- replicateM (length vs) [False ..]]
  where vs = nub (toList p)

clauses :: Bool -> Prop v -> [[(v, Bool)]]
clauses sign (Atom v) = [[(v, sign)]]
clauses sign (Not p) = clauses (not sign) p
clauses True (p :&: q) = clauses True p ++ clauses True q
clauses True (p :|: q) = (++) <$> clauses True p <*> clauses True q
clauses False (p :&: q) = clauses True (Not p :|: Not q)
clauses False (p :|: q) = clauses True (Not p :&: Not q)

dpll :: Eq v => [[(v, Bool)]] -> Maybe [(v, Bool)]
dpll cs = case sortOn length cs of
    [] -> Just []
    [] : _ -> Nothing
    [unit] : _ -> assume unit
    (literal : _) : _ -> assume literal `mplus` assume (not <$> literal)
  where assume l = (l :) <$> dpll [filter (/= fmap not l) c | c <- cs, l `notElem` c]

pigeons :: Int -> Int -> Prop (Int, Int)
pigeons birds holes = foldr1 (:&:) $
  [foldr1 (:|:) [Atom (b, h) | h <- [1 .. holes]] | b <- [1 .. birds]] ++
  [Not (Atom (a, h) :&: Atom (b, h)) | h <- [1 .. holes], a <- [1 .. birds], b <- [a + 1 .. birds]]

main :: IO ()
main = do
  let (p, q) = (Atom 'p', Atom 'q')
      peirce = ((p ==> q) ==> p) ==> p
  print peirce
  print (map tautology [peirce, p ==> q, peirce >>= \v -> Atom v :&: Not q])
  print (dpll (clauses True (pigeons 2 2)))
  print [isJust (dpll (clauses True (pigeons n 3))) | n <- [3, 4]]
