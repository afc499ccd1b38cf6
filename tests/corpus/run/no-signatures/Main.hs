-- A beginner's file with no signatures at all, so every type is inferred or defaulted.
import Data.List

fac 0 = 1
fac n = n * fac (n - 1)

choose n k = fac n `div` (fac k * fac (n - k))

average xs = realToFrac (sum xs) / genericLength xs

limit = 30

triples = [(a, b, c) | c <- [1 .. limit], b <- [1 .. c], a <- [1 .. b], a ^ 2 + b ^ 2 == c ^ 2, gcd a b == 1]

isEven 0 = True
isEven n = isOdd (n - 1)
isOdd 0 = False
isOdd n = isEven (n - 1)

pascal n = take n (iterate (\row -> zipWith (+) (0 : row) (row ++ [0])) [1])

compose = foldr (.) id

digits = map (read . return) . show

pairUp x = (twice x, twice "s") where twice y = (y, y)

report label value = putStrLn (label ++ ": " ++ show value)

main = do
  report "factorials" (fac 25, fac 5.0, choose 40 20)
  report "average" (average [1, 2, 3, 4], average [0.5])
  report "triples" triples
  report "first" (take limit (show (2 ^ 200)))
  report "parity" (isEven 10, isOdd 7.0)
  report "pascal" (last (pascal 8))
  report "compose" (compose [(+ 1), (* 2), subtract 3] 10, compose [reverse, tail] "abc")
  report "digits" (sum (digits (fac 20)) + 0.5)
  report "pairs" (pairUp True)
