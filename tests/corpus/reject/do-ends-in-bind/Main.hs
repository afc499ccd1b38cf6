-- A do block whose last statement binds a name.
module Main where

main :: IO ()
main = do
  putStrLn "start"
  n <- return 1
