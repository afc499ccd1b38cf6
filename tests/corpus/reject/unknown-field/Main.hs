-- A record built with another constructor's field.
module Main where

data Shape = Circle { radius :: Double } | Square { side :: Double } deriving Show

main :: IO ()
main = print (Circle { side = 2 })
