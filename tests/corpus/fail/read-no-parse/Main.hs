-- Reading a number from text that is not one.
module Main where

main :: IO ()
main = do
  print (read " 42 " :: Int)
  print (read "4x2" :: Int)
