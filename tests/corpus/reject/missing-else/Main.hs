-- An if with no else.
module Main where

main :: IO ()
main = do
  if 1 < 2 then putStrLn "yes"
  putStrLn "done"
