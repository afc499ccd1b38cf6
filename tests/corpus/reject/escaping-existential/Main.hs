-- A hidden type that leaves its pattern match.
{-# LANGUAGE ExistentialQuantification #-}
module Main where

data Box = forall a. Show a => Box a

main :: IO ()
main = do
  let open (Box a) = a
  putStrLn "opened"
