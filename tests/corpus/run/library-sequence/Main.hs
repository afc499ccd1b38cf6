import Data.Foldable
import Data.Sequence (Seq (..), (><))
import qualified Data.Sequence as Seq

-- | Applies a pseudo-random operation to a sequence and to the list that models it.
step :: (Seq Int, [Int]) -> Int -> (Seq Int, [Int])
step (s, list) seed = case (seed `mod` 11, s) of
  (0, _) -> (i :<| s, i : list)
  (1, _) -> (s :|> i, list ++ [i])
  (2, _ :<| rest) -> (rest, tail list)
  (3, rest :|> _) -> (rest, init list)
  (4, _) -> case Seq.splitAt i s of (front, back) -> (back >< front, drop i list ++ take i list)
  (5, _) -> (Seq.insertAt i seed s, take i list ++ seed : drop i list)
  (6, _) -> (Seq.deleteAt i s, take i list ++ drop (i + 1) list)
  (7, _) -> (Seq.adjust' (+ 1) i s, [if k == i then x + 1 else x | (k, x) <- zip [0 .. length list] list])
  (8, _) -> (Seq.mapWithIndex (+) s, zipWith (+) [0 .. length list] list)
  _ -> (s >< Seq.replicate (i `mod` 13) i, list ++ replicate (i `mod` 13) i)
  where
    i = seed `div` 11 `mod` (length list + 1)

agrees :: (Seq Int, [Int]) -> Bool
agrees (s, list) = toList s == list && map (Seq.index s) [0 .. length s - 1] == list && foldl' (flip (:)) [] s == reverse list

main :: IO ()
main = do
  let states = scanl step (Empty, []) (take 300 (iterate (\n -> n * 48271 `mod` 2147483647) 1))
      small = Seq.fromList [3, 1, 4, 1, 5 :: Int]
  print (all agrees states, length (fst (last states)), sum (fst (last states)))
  print (Seq.spanr odd small, Seq.chunksOf 2 small, Seq.elemIndicesR 1 small, Seq.cycleTaking 7 small, Seq.lookup 5 small)
  print (Seq.index (Seq.update 12345678901 'b' (Seq.replicate (10 ^ 12) 'a')) 12345678901, read (show small) == small)
