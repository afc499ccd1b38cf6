-- Every guard of a function fails.
module Main where

classify :: (Ord a, Num a) => a -> String
classify n
  | n < 0 = "negative"
  | n > 0 = "positive"

main :: IO ()
main = do
  putStrLn (classify (2.5 :: Double))
  putStrLn (classify (0 :: Int))
