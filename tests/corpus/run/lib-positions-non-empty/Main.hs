-- Maps and sets by position and by bound, Data.List.NonEmpty, and atomic changes to an IORef.
module Main where

import Data.IORef
import Data.List.NonEmpty (NonEmpty (..))
import qualified Data.List.NonEmpty as N
import qualified Data.Map as M
import qualified Data.Set as S

main :: IO ()
main = do
  let m = M.fromList (zip [10, 20 .. 60 :: Int] "abcdef")
      s = M.keysSet m
      xs = 3 :| [1, 4, 1, 5, 9, 2 :: Int]
  print ([M.splitAt n m | n <- [-1, 2, 9]], M.deleteAt 2 m, S.splitAt 4 s, S.deleteAt 5 s)
  print ([M.spanAntitone (< k) m | k <- [0, 35, 99]], S.spanAntitone (<= 20) s, S.takeWhileAntitone (< 50) s, S.dropWhileAntitone (< 50) s)
  print (M.mapEither (\c -> if c < 'c' then Left c else Right [c]) m, M.insertLookupWithKey (\_ new old -> max new old) 20 'z' m)
  print [M.alterF (\old -> [Nothing, old, Just 'x']) k (M.take 2 m) | k <- [10, 15]]
  print (N.uncons xs, N.singleton (), N.take 2 xs, N.drop 5 xs, N.takeWhile odd xs, N.dropWhile odd xs, N.partition even xs)
  print (N.nub xs, N.scanl (+) 0 xs, N.sortWith (`mod` 3) xs, N.groupWith odd xs, N.groupAllWith (`mod` 3) (N.toList xs))
  counter <- newIORef (1 :: Int)
  first <- atomicModifyIORef counter (\n -> (n + 1, n))
  second <- atomicModifyIORef' counter (\n -> (n * 10, show n))
  readIORef counter >>= \final -> print (first, second, final)
