-- Cyclic values: a doubly linked ring, and an automaton whose states refer to each other.
module Main where

data Ring a = Ring { before :: Ring a, item :: a, after :: Ring a }

ring :: [a] -> Ring a
ring xs = first
  where
    (first, final) = link final xs first

link :: Ring a -> [a] -> Ring a -> (Ring a, Ring a)
link previous [] next = (next, previous)
link previous (x : xs) next = (this, final)
  where
    this = Ring previous x following
    (following, final) = link this xs next

walk :: (Ring a -> Ring a) -> Int -> Ring a -> [a]
walk step n = map item . take n . iterate step

data Machine = Machine Int Machine Machine

-- Reads binary digits and keeps the remainder by 3.
remainders :: Machine
remainders = zero
  where
    zero = Machine 0 zero one
    one = Machine 1 two zero
    two = Machine 2 one two

feed :: Machine -> String -> Int
feed (Machine label _ _) [] = label
feed (Machine _ low high) (digit : digits) = feed (if digit == '0' then low else high) digits

main :: IO ()
main = do
  putStrLn (walk after 9 (ring "abcd"))
  print (walk before 7 (ring [1.5, 2.5, 3.5 :: Double]))
  print (map (feed remainders) ["110", "111", "101101", "1000"])
