-- Two classes, each the other's superclass.
module Main where

class Egg a => Hen a
class Hen a => Egg a

main :: IO ()
main = putStrLn "unreachable"
