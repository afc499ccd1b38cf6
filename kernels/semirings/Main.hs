module Main (main, kernel) where

import Semiring (Cheapest (..), Count (..), Open (..), paths)

toll :: Int -> Int -> Int
toll row column = (row * row * 31 + column * column * 17) `rem` 1009

-- | Three questions about a grid of 64 columns and n rows.
kernel :: Int -> (Count, Cheapest, Open)
kernel n =
  ( paths (\row column -> Count (if open row column then 1 else 0)) 64 n
  , paths (\row column -> Cheapest (toll row column)) 64 n
  , paths (\row column -> Open (open row column)) 64 n
  )
  where
    open :: Int -> Int -> Bool
    open row column = toll row column < 950

main :: IO ()
main = print (kernel 100)
