{-# LANGUAGE HexFloatLiterals, MagicHash, NPlusKPatterns, OverloadedStrings, PatternSynonyms #-}
{-# LANGUAGE RecordWildCards, TypeApplications, TypeOperators, ViewPatterns #-}
import Data.String

data Config = Config {width :: Int, height :: Int, title :: Name} deriving Show

newtype Name = Name String deriving (Eq, Show)

instance IsString Name where fromString = Name . reverse

area :: Config -> Int
area Config {title = "flat", ..} = width
area Config {..} = width * height

square :: Int -> Config
square width = let height = width; title = "square" in Config {..}

pattern Origin :: (Eq a, Num a) => (a, a)
pattern Origin = (0, 0)

pattern Point {px, py} = (px, py)

pattern Even :: Integral a => a -> a
pattern Even half <- ((`divMod` 2) -> (half, 0)) where
  Even half = 2 * half

pattern x :| rest <- (x : rest)

infixr 5 :|

describe :: [Int] -> String
describe (Even (Even quarter) :| _) = "four times " ++ show quarter
describe (_ :| Even _ :| _) = "second is even"
describe (length -> count) = show count

applyTwice :: (a -> a) -> a -> a
applyTwice f (f -> f -> result) = result

factorial# :: Integer -> Integer
factorial# 0 = 1
factorial# (n + 1) = (n + 1) * factorial# n

data a :+: b = InLeft a | InRight b deriving Show

infixr 5 :+:

power :: (Num a, Integral b) => a -> b -> a
power = (^)

main :: IO ()
main = do
  print (square 3, area (square 3), area (square 4) {title = "flat"})
  let Config {..} = square 5
  print (width, title)
  mapM_ (putStrLn . describe) [[12], [1, 2], [1, 1, 1]]
  print (Even 4 :: Int, case (0, 0 :: Double) of Origin -> True; _ -> False)
  print (px (1 :: Int, 'a'), Point {px = 'b', py = ()}, ('a', 'b') {py = 'c'})
  print (applyTwice (* 3) (2 :: Int), factorial# 5, 0x1.8p1 :: Double, power @Int 2 (3 :: Int))
  print (InRight (InLeft 'x') :: Int :+: Char :+: Bool)
