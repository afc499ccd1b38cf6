-- Dates through derived and hand-written Enum, Bounded and Ix.
module Main where

import Data.Array
import Data.List (unfoldr)

data Weekday = Mon | Tue | Wed | Thu | Fri | Sat | Sun deriving (Eq, Ord, Show, Enum, Bounded, Ix)
data Month = Jan | Feb | Mar | Apr | May | Jun | Jul | Aug | Sep | Oct | Nov | Dec
  deriving (Eq, Ord, Show, Enum, Bounded, Ix)
data Date = Date { year :: Int, month :: Month, day :: Int } deriving (Eq, Ord)
data Slot = Slot Weekday Bool deriving (Eq, Ord, Show, Bounded, Ix)

class (Eq a, Enum a, Bounded a) => Cyclic a where
  next :: a -> a
  next a | a == maxBound = minBound
         | otherwise = succ a

instance Cyclic Weekday
instance Cyclic Month

instance Show Date where
  showsPrec _ (Date y m d) = shows d . (' ' :) . shows m . (' ' :) . shows y

daysIn :: Int -> Month -> Int
daysIn y Feb | y `mod` 4 == 0, y `mod` 100 /= 0 || y `mod` 400 == 0 = 29
             | otherwise = 28
daysIn _ m = if m `elem` [Apr, Jun, Sep, Nov] then 30 else 31

-- Days since 1 January 2000, a Saturday.
instance Enum Date where
  fromEnum (Date y m d) = sum [daysIn y' m' | y' <- [2000 .. y], m' <- [minBound ..], (y', m') < (y, m)] + d - 1
  toEnum = go 2000 Jan
    where go y m n | n < daysIn y m = Date y m (n + 1)
                   | otherwise = go (if m == Dec then y + 1 else y) (next m) (n - daysIn y m)

weekday :: Date -> Weekday
weekday date = toEnum ((fromEnum date + fromEnum Sat) `mod` 7)

main :: IO ()
main = do
  print [Date 2004 Feb 27 .. Date 2004 Mar 1]
  print [Date 2001 Jan 1, Date 2001 Jan 15 .. Date 2001 Feb 20]
  print (pred (Date 2010 Jan 1), next Sun, [Sun, Fri ..], [Jan, Apr .. Dec])
  print (accumArray (+) 0 (minBound, maxBound) [(weekday (Date y m 13), 1) | y <- [2000 .. 2009], m <- [Jan ..]])
  print (range (Slot Sat False, maxBound), index (minBound, maxBound) (Slot Wed True), rangeSize ((Jan, Mon), (Mar, Fri)))
  putStr . unlines . map concat . unfoldr (\cells -> if null cells then Nothing else Just (splitAt 7 cells)) $
    ("   " <$ [Mon .. pred (weekday (Date 2024 Feb 1))]) ++ [reverse (take 3 (reverse (show d) ++ "  ")) | d <- [1 .. daysIn 2024 Feb]]
