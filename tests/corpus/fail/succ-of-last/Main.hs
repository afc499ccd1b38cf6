-- The successor of an enumeration's last constructor.
module Main where

data Light = Red | Amber | Green deriving (Show, Enum)

main :: IO ()
main = do
  print (succ Amber)
  print (succ Green)
