module Main (main, kernel) where

import Grammar (expression)
import Parser (parse)

-- | A sum of n bracketed terms.
source :: Int -> String
source n = concat (replicate n "12*(345+6*(78+9))+") ++ "0"

kernel :: Int -> Maybe Int
kernel n = parse expression (source n)

main :: IO ()
main = print (kernel 400)
