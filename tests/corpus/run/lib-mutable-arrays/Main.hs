-- ST, STRef, and mutable and unboxed arrays.
{-# LANGUAGE FlexibleContexts #-}
module Main where

import Control.Monad
import Control.Monad.ST
import Data.Array.IO
import Data.Array.ST
import Data.Array.Unboxed
import Data.STRef
import Data.Word

sieve :: Int -> UArray Int Bool
sieve n = runSTUArray $ do
  isPrime <- newArray (2, n) True
  forM_ [2 .. n] $ \p -> do
    prime <- readArray isPrime p
    when prime $ forM_ [p * p, p * p + p .. n] $ \k -> writeArray isPrime k False
  return isPrime

swap :: (MArray a e m, Ix i) => a i e -> i -> i -> m ()
swap a i j = do
  x <- readArray a i
  readArray a j >>= writeArray a i
  writeArray a j x

bubble :: (MArray a e m, Ord e) => a Int e -> m ()
bubble a = do
  (low, high) <- getBounds a
  forM_ [high, high - 1 .. low] $ \end -> forM_ [low + 1 .. end] $ \i -> do
    wrong <- (>) <$> readArray a (i - 1) <*> readArray a i
    when wrong (swap a (i - 1) i)

counting :: Int -> (Int, Int)
counting n = runST $ do
  total <- newSTRef 0
  before <- readSTRef total
  mapM_ (\k -> modifySTRef' total (+ k)) [1 .. n]
  modifySTRef total (* 2)
  after <- readSTRef total
  writeSTRef total 7
  return (before, after)

-- | Only half of the table is ever written.
pascal :: Int -> Array (Int, Int) Integer
pascal n = runSTArray $ do
  table <- newArray_ ((0, 0), (n, n))
  forM_ [0 .. n] $ \r -> forM_ [0 .. r] $ \c ->
    if c == 0 || c == r
      then writeArray table (r, c) 1
      else liftM2 (+) (readArray table (r - 1, c - 1)) (readArray table (r - 1, c)) >>= writeArray table (r, c)
  return table

-- | One action, run twice, makes two arrays.
twice :: ST s [[Int]]
twice = do
  let make = newListArray (0, 3) [10 ..] :: ST t (STUArray t Int Int)
  a <- make
  b <- make
  before <- getElems a
  writeArray a 1 0
  (before :) <$> mapM getElems [a, b]

main :: IO ()
main = do
  print [p | (p, True) <- assocs (sieve 60)]
  print (counting 100, pascal 70 ! (70, 35), runST twice)
  print (runSTArray (newListArray (1, 4) (words "pear fig apple kiwi") >>= \a -> a <$ bubble a))
  let u = listArray (0, 4) [2.5, -1, 7, 0.5, 3] :: UArray Int Double
  print (Just u, u // [(1, 9)], amap negate u, accum (+) u [(0, 1), (0, 2)], ixmap (1, 2) (* 2) u, u == u, indices u)
  print (accumArray (+) 0 ('a', 'c') [(c, 200) | c <- "abca"] :: UArray Char Word8, array (0, 2) [(1, 5)] :: UArray Int Int)
  numbers <- thaw u :: IO (IOUArray Int Double)
  frozen <- freeze numbers :: IO (Array Int Double)
  bubble numbers
  getAssocs numbers >>= print
  print (frozen, sum (elems u))
  names <- newArray (False, True) "none" :: IO (IOArray Bool String)
  writeArray names True "some"
  mapArray reverse names >>= mapIndices (0 :: Int, 2) even >>= getElems >>= print
  stToIO (newSTRef 'x' >>= readSTRef) >>= print
