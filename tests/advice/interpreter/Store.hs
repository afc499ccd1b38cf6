{-# LANGUAGE BangPatterns #-}
module Store (Store, fetch, assign, checksum) where

type Store key value = [(key, value)]

-- | A variable that was never assigned holds 0.
fetch :: (Eq key, Num value) => key -> Store key value -> value
fetch _ [] = 0
fetch key ((other, value) : rest)
  | key == other = value
  | otherwise = fetch key rest

assign :: Eq key => key -> value -> Store key value -> Store key value
assign key !value [] = [(key, value)]
assign key !value (entry@(other, _) : rest)
  | key == other = (key, value) : rest
  | otherwise = let !later = assign key value rest in entry : later

checksum :: Num value => Store key value -> value
checksum [] = 0
checksum ((_, value) : rest) = value + 3 * checksum rest
