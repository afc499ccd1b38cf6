-- A type synonym that mentions itself.
module Main where

type Stream = (Int, Stream)

main :: IO ()
main = putStrLn "unreachable"
