-- Each case consumes one half of a lazy pair while the other half waits. The argument selects cases.
import Control.Monad
import Control.Monad.State.Lazy
import Control.Monad.Writer.Lazy
import Data.List
import System.Environment

{-# NOINLINE from #-}
from :: Int -> Int -> [Int]
from low high = if low > high then [] else low : from (low + 1) high

total :: [Int] -> Int
total = foldl' (+) 0

data Split = Split [Int] ![Int] Int

{-# NOINLINE splitWithStrictField #-}
splitWithStrictField :: Int -> Split
splitWithStrictField n = Split (from 1 n) [n] n

{-# NOINLINE nest #-}
nest :: Int -> (([Int], [Int]), Int)
nest n = (span (< n) (from 1 n), n)

{-# NOINLINE listHalves #-}
listHalves :: Int -> [[Int]]
listHalves n = [from 1 n, [n]]

{-# NOINLINE report #-}
report :: [Int] -> [Int] -> IO ()
report stream waiting = print (total stream) >> print waiting

{-# NOINLINE number #-}
number :: [Int] -> State Int [Int]
number [] = return []
number (x : xs) = do
  count <- get
  put $! count + 1
  rest <- number xs
  return (x + count : rest)

{-# NOINLINE countDown #-}
countDown :: Int -> Writer [Int] Int
countDown 0 = return 7
countDown n = tell [n] >> countDown (n - 1)

cases :: [(String, Int -> IO ())]
cases =
  [ ("span", \n -> let (xs, ys) = span (< n) (from 1 n) in report xs ys),
    ("inside-thunks", \n -> let (xs, ys) = span (< n) (from 1 n) in print (length xs, length ys)),
    ("break", \n -> let pair = break (== n) (from 1 n) in report (fst pair) (snd pair)),
    ("splitAt", \n -> let (xs, ys) = splitAt (n - 1) (from 1 n) in report xs ys),
    ("partition", \n -> let (xs, ys) = partition (< n) (from 1 n) in report xs ys),
    ("lines", \n -> mapM_ (print . length) (lines (map (\i -> if i == n - 2 then '\n' else 'x') (from 1 n)))),
    ("words", \n -> mapM_ (print . length) (words (map (\i -> if i == n - 2 then ' ' else 'x') (from 1 n)))),
    ("mapAccumL", \n -> let (s, xs) = mapAccumL (\ !a x -> (a + 1, a + x)) 0 (from 1 n) in report xs [s]),
    ("state", \n -> let (xs, s) = runState (number (from 1 n)) 0 in report xs [s]),
    ("writer", \n -> let (result, xs) = runWriter (countDown n) in report xs [result]),
    ("strict-field", \n -> let Split xs ys _ = splitWithStrictField n in report xs ys),
    ("nested", \n -> let ((xs, ys), _) = nest n in report xs ys),
    ("refutable", \n -> let (xs : ys : _) = listHalves n in report xs ys)
  ]

main :: IO ()
main = do
  names <- getArgs
  forM_ cases $ \(name, run) -> when (null names || name `elem` names) (run (200000 + length names))
