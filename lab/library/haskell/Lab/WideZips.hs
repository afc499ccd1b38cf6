-- | The zips of four to seven lists.
module Lab.WideZips where

zip4 :: [a] -> [b] -> [c] -> [d] -> [(a, b, c, d)]
zip4 as bs cs ds = zipWith4 (,,,) as bs cs ds

zipWith4 :: (a -> b -> c -> d -> r) -> [a] -> [b] -> [c] -> [d] -> [r]
zipWith4 combine as bs cs ds = zipWith ($) (zipWith3 combine as bs cs) ds

unzip4 :: [(a, b, c, d)] -> ([a], [b], [c], [d])
unzip4 rows = foldr prepend ([], [], [], []) rows
  where
    prepend (a, b, c, d) ~(as, bs, cs, ds) = (a : as, b : bs, c : cs, d : ds)

zip5 :: [a] -> [b] -> [c] -> [d] -> [e] -> [(a, b, c, d, e)]
zip5 as bs cs ds es = zipWith5 (,,,,) as bs cs ds es

zipWith5 :: (a -> b -> c -> d -> e -> r) -> [a] -> [b] -> [c] -> [d] -> [e] -> [r]
zipWith5 combine as bs cs ds es = zipWith ($) (zipWith4 combine as bs cs ds) es

unzip5 :: [(a, b, c, d, e)] -> ([a], [b], [c], [d], [e])
unzip5 rows = foldr prepend ([], [], [], [], []) rows
  where
    prepend (a, b, c, d, e) ~(as, bs, cs, ds, es) = (a : as, b : bs, c : cs, d : ds, e : es)

zip6 :: [a] -> [b] -> [c] -> [d] -> [e] -> [f] -> [(a, b, c, d, e, f)]
zip6 as bs cs ds es fs = zipWith6 (,,,,,) as bs cs ds es fs

zipWith6 :: (a -> b -> c -> d -> e -> f -> r) -> [a] -> [b] -> [c] -> [d] -> [e] -> [f] -> [r]
zipWith6 combine as bs cs ds es fs = zipWith ($) (zipWith5 combine as bs cs ds es) fs

unzip6 :: [(a, b, c, d, e, f)] -> ([a], [b], [c], [d], [e], [f])
unzip6 rows = foldr prepend ([], [], [], [], [], []) rows
  where
    prepend (a, b, c, d, e, f) ~(as, bs, cs, ds, es, fs) =
      (a : as, b : bs, c : cs, d : ds, e : es, f : fs)

zip7 :: [a] -> [b] -> [c] -> [d] -> [e] -> [f] -> [g] -> [(a, b, c, d, e, f, g)]
zip7 as bs cs ds es fs gs = zipWith7 (,,,,,,) as bs cs ds es fs gs

zipWith7 :: (a -> b -> c -> d -> e -> f -> g -> r) -> [a] -> [b] -> [c] -> [d] -> [e] -> [f] -> [g] -> [r]
zipWith7 combine as bs cs ds es fs gs = zipWith ($) (zipWith6 combine as bs cs ds es fs) gs

unzip7 :: [(a, b, c, d, e, f, g)] -> ([a], [b], [c], [d], [e], [f], [g])
unzip7 rows = foldr prepend ([], [], [], [], [], [], []) rows
  where
    prepend (a, b, c, d, e, f, g) ~(as, bs, cs, ds, es, fs, gs) =
      (a : as, b : bs, c : cs, d : ds, e : es, f : fs, g : gs)
