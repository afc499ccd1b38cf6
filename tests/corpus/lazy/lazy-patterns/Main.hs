-- Irrefutable patterns that must not look at their value until a variable is used.
module Main where

client :: Int -> [Int] -> [Int]
client request ~(response : responses) = request : client (response `mod` 100) responses

server :: [Int] -> [Int]
server = map (\request -> request * 7 + 3)

deal :: [a] -> ([a], [a])
deal = foldr (\x ~(left, right) -> (x : right, left)) ([], [])

orDefault :: Bool -> Maybe Int -> Int
orDefault present ~(Just x) = if present then x else 0

main :: IO ()
main = do
  let requests = client 1 (server requests)
  print (take 8 requests)
  let (odds, evens) = deal [1 :: Integer ..]
  print (take 4 odds, take 4 evens)
  print (orDefault False Nothing, orDefault True (Just 5))
