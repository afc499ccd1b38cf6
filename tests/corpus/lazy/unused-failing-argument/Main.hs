-- Arguments and fields whose calculation would fail, and which nothing looks at.
module Main where

average :: [Int] -> Int
average xs = sum xs `div` length xs

unlessEmpty :: [a] -> b -> b -> b
unlessEmpty [] fallback _ = fallback
unlessEmpty _ _ value = value

data Summary = Summary { count :: Int, largest :: Int }

summarise :: [Int] -> Summary
summarise xs = Summary (length xs) (maximum xs)

main :: IO ()
main = do
  print [unlessEmpty xs 0 (average xs) | xs <- [[2, 4, 9], []]]
  print (map (count . summarise) [[5, 1], []], largest (summarise [5, 1]))
  print (length (map average [[], [1], []]))
