-- Matching by derivatives, and the automaton whose states are derived-Ord expressions.
module Main where

import qualified Data.Map as Map
import qualified Data.Set as Set

data Regex c = Never | Empty | One c | Or (Set.Set (Regex c)) | Regex c `Then` Regex c | Star (Regex c)
  deriving (Eq, Ord, Show)

instance Semigroup (Regex c) where
  Never <> _ = Never
  _ <> Never = Never
  Empty <> r = r
  r <> Empty = r
  (a `Then` b) <> c = a `Then` (b <> c)
  a <> b = Then a b

instance Monoid (Regex c) where
  mempty = Empty

infixr 5 \/
(\/) :: Ord c => Regex c -> Regex c -> Regex c
a \/ b = case Set.toList both of { [] -> Never; [r] -> r; _ -> Or both }
  where
    both = parts a <> parts b
    parts Never = Set.empty
    parts (Or rs) = rs
    parts r = Set.singleton r

nullable :: Regex c -> Bool
nullable r = case r of
  Empty -> True
  Star _ -> True
  Or rs -> any nullable rs
  Then a b -> all nullable [a, b]
  _ -> False

derive :: Ord c => Regex c -> c -> Regex c
derive (One d) c | c == d = Empty
derive (Or rs) c = Set.foldr ((\/) . (`derive` c)) Never rs
derive (Then a b) c = derive a c <> b \/ if nullable a then derive b c else Never
derive r@(Star a) c = derive a c <> r
derive _ _ = Never

automaton :: Ord c => [c] -> Regex c -> Map.Map (Regex c) [Regex c]
automaton alphabet = explore Map.empty
  where
    explore seen r
      | Map.member r seen = seen
      | otherwise = let next = derive r <$> alphabet in foldl explore (Map.insert r next seen) next

main :: IO ()
main = do
  let text = foldMap One
      endsAbb = Star (text "a" \/ text "b") <> text "abb"
  print [(s, nullable (foldl derive endsAbb s)) | s <- ["abb", "babb", "abab", ""]]
  print (Map.size (automaton "ab" endsAbb))
  print (derive endsAbb 'a')
  print (length (filter (nullable . foldl derive endsAbb) (sequence (replicate 7 "ab"))))
