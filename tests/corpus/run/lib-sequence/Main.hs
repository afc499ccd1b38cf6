-- Data.Sequence, through a long run of mixed operations and on small cases.
module Main where

import Data.Foldable (foldl', toList)
import Data.Sequence (Seq, ViewL (..), ViewR (..), (<|), (><), (|>))
import qualified Data.Sequence as Seq

-- | Each phase favours some operations, so that both ends grow and shrink a long way.
change :: Int -> Int -> Seq Int -> Seq Int
change phase r s = case if r `mod` 16 == 0 then r `div` 16 `mod` 11 else (phase + r `mod` 5 `div` 4) `mod` 4 of
  0 -> r <| s
  1 -> s |> r
  2 -> case Seq.viewl s of { EmptyL -> s; _ :< rest -> rest }
  3 -> case Seq.viewr s of { EmptyR -> s; rest :> _ -> rest }
  4 -> Seq.update i r s
  5 -> Seq.adjust' negate i s
  6 -> case Seq.splitAt i s of (front, back) -> back >< front
  7 -> Seq.insertAt i r s
  8 -> Seq.deleteAt i s
  9 -> Seq.reverse s
  _ -> Seq.fromList [1 .. r `mod` 50] >< s
  where
    i = r `mod` (length s + 4) - 2

wander :: Int -> Int -> Int -> Seq Int -> Int
wander 0 _ check _ = check
wander n seed check s = check' `seq` wander (n - 1) seed' check' (change (n `div` 150) r s)
  where
    seed' = (seed * 1103515245 + 12345) `mod` 2147483648
    r = seed' `div` 256
    check' = foldl' (\h x -> h * 31 + x) (check + sum (Seq.lookup (r `mod` (length s + 1)) s)) s + foldr (-) 0 s

main :: IO ()
main = do
  let s = Seq.fromList [3, 1, 4, 1, 5, 9, 2, 6 :: Int]
      long = Seq.fromFunction 100 (\i -> i * i)
  print (wander 3000 1 0 Seq.empty)
  print (Just s, Seq.viewl s, Seq.viewr s, Seq.index long 70, long Seq.!? 100, Seq.null s, sum long)
  print (Seq.sort s, Seq.sortOn negate s, Seq.filter odd s, Seq.partition even s, Seq.spanl (< 5) s)
  print (Seq.takeWhileL (< 30) long, Seq.dropWhileL (< 9000) long, Seq.elemIndexL 49 long, Seq.take (-1) s, Seq.drop 6 s)
  print (Seq.mapWithIndex (*) s, Seq.foldlWithIndex (\a i x -> 2 * a + i * x) 0 s, Seq.foldrWithIndex (\i x a -> i * x - a) 0 s)
  print (Seq.zip s (Seq.iterateN 3 succ 'a'), Seq.scanl (+) 0 s, map (toList . (`Seq.replicate` 'x')) [0 .. 7], length (Seq.replicate 1000000 ()))
  print (s >>= \x -> Seq.replicate (x `mod` 3) x, traverse (\x -> [x, 0]) (Seq.take 2 s), s < long, s == fmap id s)
  print (Seq.unfoldr (\n -> if n > 5 then Nothing else Just (n, n + 2)) (0 :: Int), (,) <$> Seq.take 2 s <*> Seq.fromList "ab")
