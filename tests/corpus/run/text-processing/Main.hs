-- Strings: word counts, anagrams, run lengths, a cipher, word wrap and a table.
module Main where

import Data.Char
import Data.Function (on)
import Data.List
import qualified Data.Map as Map
import Data.Maybe (listToMaybe, mapMaybe)
import Data.Ord

passage :: String
passage = "Stop! The pots on the post are tops; the opts, a spot of rats, are the star of the arts."

splitOn :: Eq a => a -> [a] -> [[a]]
splitOn sep = foldr (\c acc@(w : ws) -> if c == sep then [] : acc else (c : w) : ws) [[]]

rotate :: Int -> Char -> Char
rotate n c
  | isAsciiLower c = from 'a'
  | isAsciiUpper c = from 'A'
  | otherwise = c
  where from base = chr $ ord base + (ord c - ord base + n) `mod` 26

wrap :: Int -> String -> [String]
wrap width = map unwords . unfoldr line . words
  where
    line [] = Nothing
    line ws = Just (splitAt (max 1 fitting) ws)
      where fitting = length . takeWhile (<= width + 1) . scanl1 (+) $ map ((+ 1) . length) ws

table :: [[String]] -> String
table rows = unlines [dropWhileEnd isSpace (intercalate " | " (zipWith fit widths row)) | row <- rows]
  where
    widths = map (maximum . map length) (transpose rows)
    fit n s = s ++ replicate (n - length s) ' '

main :: IO ()
main = do
  let ws = words [if isAlpha c then toLower c else ' ' | c <- passage]
      counts = Map.toList (Map.fromListWith (+) (zip ws (repeat (1 :: Int))))
  print (take 3 (sortBy (comparing (Down . snd) <> comparing fst) counts))
  print . filter ((> 1) . length) . groupBy ((==) `on` sort) . sortOn sort $ nub ws
  putStrLn (concat [show (length g) ++ take 1 g | g <- group "aaabccdddd"])
  putStrLn (map (rotate (-3)) (take 24 passage))
  mapM_ putStrLn (wrap 30 passage)
  putStr (table (map (splitOn ',') ["name,size,", "dictionary,9,fields", "copy,1200,bytes"]))
  print (mapMaybe (stripPrefix "st") ws, findIndex ("post" `isPrefixOf`) (tails passage), listToMaybe (drop 99 ws))
  print (mapAccumL (\n w -> (n + length w, n)) 0 (take 4 ws), "pots" `isInfixOf` passage)
