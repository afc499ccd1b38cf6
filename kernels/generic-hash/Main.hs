{-# LANGUAGE DeriveAnyClass, DeriveGeneric #-}

module Main (main, kernel) where

import GHC.Generics (Generic)
import Hashable

data Side = Buy | Sell
  deriving (Generic, Hashable)

data Event
  = Order {account :: !Int, side :: !Side, quantity :: !Int, limit :: !(Maybe Int)}
  | Cancel {account :: !Int, urgent :: !Bool}
  | Heartbeat
  deriving (Generic, Hashable)

createEvent :: Int -> Event
createEvent k = case k `rem` 4 of
  0 -> Order k Buy (k * 7) Nothing
  1 -> Order k Sell (k + 300) (Just (k * 11))
  2 -> Cancel k (k `rem` 3 == 0)
  _ -> Heartbeat

kernel :: Int -> Int
kernel n = hashAll (map createEvent [1 .. n])

main :: IO ()
main = print (kernel 2000)
