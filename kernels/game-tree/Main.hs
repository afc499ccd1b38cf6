module Main (main, kernel) where

import Search

-- | Players take turns to move a token round a board and collect the points where it lands.
data Race = Race { square :: !Int, lead :: !Int }

instance Game Race where
  moves race = [land ((square race * 3 + step) `rem` 1009) | step <- [1 .. 4]]
    where
      land next = Race next (negate (lead race + next * next `rem` 17))
  estimate = lead

kernel :: Int -> Int
kernel n = sum [negamax 6 (-1000) 1000 (unfold (Race start 0)) | start <- [1 .. n]]

main :: IO ()
main = print (kernel 24)
