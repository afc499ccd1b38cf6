-- Data.Map, Data.Set and Data.List on pseudo-random keys.
module Main where

import Data.Bits
import Data.List
import qualified Data.Map as M
import qualified Data.Map.Strict as MS
import qualified Data.Set as S

rs :: [Int]
rs = take 400 (iterate (\x -> x * 6364136223846793005 + 1442695040888963407) 1)

main :: IO ()
main = do
  let ks = map (\r -> (r `shiftR` 30) `mod` 200) rs; a = M.fromListWith (-) (zip ks [1 :: Int ..]); b = M.fromList (zip (take 60 (map (+ 50) ks)) [1 ..])
  mapM_ print [a, M.union a b, MS.unionWith (-) a b, a M.\\ b, M.intersectionWith (-) a b, foldr M.delete a (take 150 ks), M.filter even a, M.take 17 a, M.drop 90 a, M.mapKeys (`div` 3) a, foldr (MS.alter (maybe (Just 0) (const Nothing))) b ks, M.fromAscListWith (-) (zip (sort ks) ks), snd (M.mapAccum (\s x -> (s + x, s)) 0 b)]
  print (M.split 100 b, [(M.lookupLT k b, M.lookupGE k b, M.lookupIndex k b) | k <- take 20 ks], M.minViewWithKey b, sum a, M.elemAt 9 a, M.toDescList b, foldMap show b) >> print (maximum b)
  print (S.powerSet (S.fromList "abcd"), S.map (`mod` 7) (S.fromList ks), Just (S.fromList ks S.\\ M.keysSet b), S.maxView (M.keysSet b))
  print (sortBy (\x y -> compare (x `div` 10) (y `div` 10)) ks, permutations "abcde", subsequences "abcd", nubBy (<) ks, inits "abc", scanr1 (-) (take 9 ks))
