-- Sorts from the textbooks, kept in one list through a rank-N field and tried at three types.
{-# LANGUAGE RankNTypes, FlexibleContexts #-}
module Main where

import Control.Monad.Writer
import Data.List (delete, insert, partition, sort)

quick, merging, selection, bubble :: Ord a => [a] -> [a]
quick [] = []
quick (p : xs) = quick smaller ++ [p] ++ quick larger
  where (smaller, larger) = partition (< p) xs

merging = mergeAll . map (: [])
  where
    mergeAll [] = []
    mergeAll [xs] = xs
    mergeAll xss = mergeAll (pairs xss)
    pairs (a : b : rest) = merge a b : pairs rest
    pairs rest = rest
    merge as@(a : as') bs@(b : bs')
      | a <= b = a : merge as' bs
      | otherwise = b : merge as bs'
    merge as bs = as ++ bs

selection [] = []
selection xs = let m = minimum xs in m : selection (delete m xs)

bubble xs = case runWriter (pass xs) of
    (ys, Any True) -> bubble ys
    (ys, _) -> ys
  where
    pass (a : b : rest) | a > b = tell (Any True) >> (b :) <$> pass (a : rest)
                        | otherwise = (a :) <$> pass (b : rest)
    pass short = pure short

radix :: Integral a => [a] -> [a]
radix xs = foldl byDigit xs (takeWhile (<= maximum xs) (iterate (* 10) 1))
  where byDigit ys unit = [y | d <- [0 .. 9], y <- ys, y `div` unit `rem` 10 == d]

data Sorter = Sorter { label :: String, sortWith :: forall a. Ord a => [a] -> [a] }

data Version = Version [Int] (Maybe String) deriving (Eq, Show)

instance Ord Version where
  Version a s <= Version b t = a < b || a == b && (t == Nothing || s /= Nothing && s <= t)

main :: IO ()
main = do
  let numbers = [n * 7919 `mod` 1013 | n <- [1 .. 120 :: Int]]
      versions = [Version [1, 10] Nothing, Version [1, 2] Nothing, Version [1, 2] (Just "rc"), Version [1] Nothing]
      agrees sorter xs = sortWith sorter xs == sort xs
  forM_ [Sorter "quick" quick, Sorter "merge" merging, Sorter "selection" selection, Sorter "bubble" bubble, Sorter "insertion" (foldr insert [])] $
    \s -> putStrLn $ label s ++ ": " ++ show (agrees s numbers, agrees s versions, sortWith s "sorting")
  print (take 8 (radix numbers), maximum versions, compare (versions !! 1) (versions !! 2))
