-- Data.IntMap and Data.IntSet, on keys that are dense, sparse, negative and extreme.
module Main where

import qualified Data.IntMap as M
import qualified Data.IntMap.Strict as Strict
import qualified Data.IntSet as S
import Data.List (foldl')

samples :: [[Int]]
samples =
  [[], [0], [minBound, maxBound, -1, 0, 63, 64, -64, -65], [60 .. 70]]
    ++ [take 12 (map (\x -> x `div` 65536 `rem` spread) (iterate next seed)) | spread <- [9, 200, 2 ^ 40], seed <- [1, 2]]
  where
    next x = x * 6364136223846793005 + 1442695040888963407

digest :: [String] -> Int
digest = foldl' (\h c -> h * 31 + fromEnum c) 7 . concat

numbered :: [Int] -> M.IntMap Int
numbered keys = M.fromListWith (-) (zip keys [1 ..])

twoMaps :: M.IntMap Int -> M.IntMap Int -> String
twoMaps a b =
  show [a <> b, M.unionWith (-) a b, Strict.unionWith (-) a b, a M.\\ b, M.intersection a b, Strict.intersectionWith (-) a b]
    ++ show (M.restrictKeys a (M.keysSet b), M.withoutKeys a (M.keysSet b), M.differenceWith (\x y -> if x > y then Just y else Nothing) a b)
    ++ show (compare a b, M.disjoint a b, M.isSubmapOf a b, M.union a b == M.fromList (M.toList b ++ M.toList a))

mapAndKey :: M.IntMap Int -> Int -> String
mapAndKey m k =
  show [M.insert k 0 m, M.delete k m, Strict.insertWith (-) k 5 m, M.adjust negate k m, Strict.alter (maybe (Just 1) (const Nothing)) k m]
    ++ show ([look k m | look <- [M.lookupLT, M.lookupLE, M.lookupGT, M.lookupGE]], M.splitLookup k m, m M.!? k, M.notMember k m)

twoSets :: S.IntSet -> S.IntSet -> String
twoSets a b = show ([a <> b, a S.\\ b, S.intersection a b], a == b, compare (S.toList a) (S.toList b), S.disjoint a b, S.isProperSubsetOf a b)

setAndKey :: S.IntSet -> Int -> String
setAndKey s k =
  show (S.insert k s, S.delete k s, S.splitMember k s, [look k s | look <- [S.lookupLT, S.lookupLE, S.lookupGT, S.lookupGE]])

main :: IO ()
main = do
  let maps = map numbered samples
      sets = map S.fromList samples
      m = numbered [5, -3, 70, 5, 1000]
      s = S.fromList [5, -3, 70, 6, 1000]
  print (digest (twoMaps <$> maps <*> maps), digest (mapAndKey <$> maps <*> concat samples))
  print (digest (twoSets <$> sets <*> sets), digest (setAndKey <$> sets <*> concat samples))
  print (Just m, M.size m, m M.! 70, M.findWithDefault 9 4 m, M.toDescList m, sum m, maximum m)
  print (M.minViewWithKey m, M.maxView m, M.findMin m, M.deleteMax m, M.partition even m)
  print (M.mapKeysWith (-) (`div` 100) m, M.mapKeys (`mod` 5) m, Strict.mapWithKey (+) m, M.fromSet show s)
  print (M.foldr' (:) [] m, M.foldl (flip (:)) [] m, M.foldMapWithKey (\k x -> [k, x]) m, M.unionsWith (+) [m, m])
  print (M.mapAccum (\total x -> (total + x, total)) 0 (M.delete (-3) m), traverse (\x -> [x, 0]) (M.fromList [(1, 1), (2, 2)]))
  print (s, S.size s, S.toDescList s, S.partition odd s, S.map (`div` 2) s, S.minView s, S.maxView s, S.deleteMin S.empty)
  print (S.foldr (:) [] s, S.foldl' (-) 0 s, sum (S.elems s), S.size (S.unions sets))
