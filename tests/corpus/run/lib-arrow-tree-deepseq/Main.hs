-- Control.Arrow, Control.DeepSeq, Data.Tree, Data.Functor.Compose and Data.Void.
module Main where

import Control.Arrow
import qualified Control.Category as Category
import Control.DeepSeq
import Data.Functor.Compose
import qualified Data.Map as Map
import Data.Tree
import Data.Void

-- | It leaves to their defaults all the methods that it can.
newtype Logged a b = Logged {runLogged :: a -> (String, b)}

instance Category.Category Logged where
  id = Logged pure
  Logged g . Logged f = Logged (\x -> f x >>= g)

instance Arrow Logged where
  arr f = Logged (pure . f)
  first (Logged f) = Logged (\(x, y) -> fmap (\x' -> (x', y)) (f x))

instance ArrowChoice Logged where
  left (Logged f) = Logged (either (fmap Left . f) (pure . Right))

noting :: Show a => String -> Logged a a
noting label = Logged (\x -> (label ++ show x, x))

data Point = Point Int [Double] deriving (Show)

instance NFData Point where
  rnf (Point n xs) = n `deepseq` rnf xs

main :: IO ()
main = do
  print ((first (+ 1) >>> second show >>> (fst &&& length . snd) >>> negate *** even) (1 :: Int, True))
  print (map (left succ >>> show +++ not >>> length ||| fromEnum) [Left 'a', Right False])
  print (runLogged (noting "a" &&& noting "b" >>> second (noting "c")) 'x', map (runLogged (noting "l" ||| noting "r")) [Left (), Right ()])
  print (runKleisli (Kleisli (\x -> [x, x + 1]) &&& Kleisli (\x -> [-x, 0]) >>> returnA) (5 :: Int))
  let tree = unfoldTree (\n -> (n, [d | d <- [2 .. n - 1], n `mod` d == 0])) (12 :: Int)
  putStr (drawForest [fmap show tree, Node "two\nlines" [Node "and\nmore" [], Node "end" []]])
  print (flatten tree, levels tree, sum tree, foldTree (\_ depths -> 1 + maximum (0 : depths)) tree :: Int)
  print (Node 1 [pure 2] >>= \x -> Node x [pure (10 * x :: Int)])
  print ((+) <$> Compose [Just 1, Nothing] <*> pure (2 :: Int), sum (Compose [[1, 2], [3 :: Int]]), traverse Just (Compose ["ab"]))
  print (either absurd id (Right 'v'), force (Map.fromList [('k', Point 1 [2])], Just tree) `seq` length $!! "deep")
