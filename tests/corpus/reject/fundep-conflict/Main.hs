-- Two instances that break a functional dependency, on one line so that the blamed line is certain.
{-# LANGUAGE FunctionalDependencies #-}
module Main where

class Convert a b | a -> b where convert :: a -> b

instance Convert Int Bool where { convert = (/= 0) }; instance Convert Int Char where { convert = toEnum }

main :: IO ()
main = putStrLn "unreachable"
