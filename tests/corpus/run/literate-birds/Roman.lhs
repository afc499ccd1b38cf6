\documentclass{article}
\begin{document}
Roman numerals, largest first.
\begin{code}
module Roman where

import Data.List (find, isPrefixOf)

numerals :: [(Int, String)]
numerals = zip [1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1] (words "M CM D CD C XC L XL X IX V IV I")
\end{code}
Both directions are greedy.
\begin{code}
toRoman :: Int -> String
toRoman n = maybe "" (\(v, s) -> s ++ toRoman (n - v)) (find ((<= n) . fst) numerals)

fromRoman :: String -> Int
fromRoman text = case [v + fromRoman (drop (length s) text) | Just (v, s) <- [find ((`isPrefixOf` text) . snd) numerals]] of
  [n] -> n
  _   -> 0
\end{code}
\end{document}
