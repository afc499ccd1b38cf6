{-# LANGUAGE FlexibleContexts #-}
import Control.Monad
import Control.Monad.Primitive
import Control.Monad.ST
import Data.Array.Base (unsafeAt)
import Data.Array.ST
import Data.Array.Unboxed
import Data.Int
import qualified Data.Vector as V
import qualified Data.Vector.Generic as G
import qualified Data.Vector.Mutable as VM
import qualified Data.Vector.Unboxed as U
import qualified Data.Vector.Unboxed.Mutable as UM
import Data.Word

dot :: (G.Vector v a, Num a) => v a -> v a -> a
dot xs ys = G.sum (G.zipWith (*) xs ys)

reverseInPlace :: PrimMonad m => UM.MVector (PrimState m) Int16 -> m ()
reverseInPlace vector = forM_ [0 .. UM.length vector `div` 2 - 1] (\i -> UM.swap vector i (UM.length vector - 1 - i))

main :: IO ()
main = do
  let numbers = U.fromList [3, -1, 4, -1, 5, 9, -32768, 9] :: U.Vector Int16
      words' = V.fromList (words "one two three")
  print (U.modify reverseInPlace numbers, numbers, U.slice 2 3 numbers, U.maxIndex numbers, U.scanl' (+) 0 numbers)
  print (U.indexed (U.filter even numbers), U.accum (+) numbers [(0, 1), (0, 2)], numbers U.!? 8, U.span (/= 5) numbers)
  print (dot (U.enumFromN 0.5 4) (U.replicate 3 (2 :: Double)), dot (V.enumFromTo 1 9) (V.generate 9 toInteger))
  print (fmap length words', traverse (\w -> [head w, last w]) (V.tail words'), V.convert numbers V.// [(1, 0)])
  print (U.zip3 (U.fromList "a€") (U.fromList [True, False]) (U.fromList [1.5, 2 :: Float]), U.constructN 6 ((+ 1) . U.sum) :: U.Vector Int)
  mutable <- V.thaw words' >>= (`VM.grow` 1)
  old <- VM.read mutable 1
  VM.move (VM.drop 1 mutable) (VM.take 3 mutable)
  V.freeze mutable >>= \frozen -> print (old, frozen, words')
  print (runST (UM.replicate 3 (250 :: Word8) >>= \v -> UM.modify v (+ 10) 1 >> U.unsafeFreeze v))
  let packed = accumArray (+) 100 (1, 3) [(1, 100), (3, -1)] :: UArray Int Int8
      flags = runSTUArray (thaw (listArray (0, 2) [True] :: UArray Int Bool) >>= \a -> writeArray a 2 True >> return a)
  print (packed // [(2, 0)], packed, unsafeAt packed 2, flags, amap fromIntegral packed < (listArray (1, 3) [0, 0, 0] :: UArray Int Float))
