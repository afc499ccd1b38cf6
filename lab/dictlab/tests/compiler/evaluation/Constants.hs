-- Streams at the top level that several functions use, and constants that must stay evaluated.
import Data.IORef
import Data.List
import Debug.Trace
import System.IO.Unsafe

naturals, squares, table :: [Int]
naturals = iterate (+ 1) 0
squares = map (\n -> n * n `mod` 1000) naturals
table = trace "table" (map (* 2) [1 .. 10])

{-# NOINLINE counter #-}
counter :: IORef Int
counter = unsafePerformIO (newIORef 0)

class Tabulated a where
  lookUp :: a -> Int

instance Tabulated Bool where
  lookUp b = table !! fromEnum b

data Some = forall a. Tabulated a => Some a

{-# NOINLINE hide #-}
hide :: Bool -> Some
hide b = Some b

{-# NOINLINE sumSquares #-}
sumSquares :: Int -> Int
sumSquares n = foldl' (+) 0 (take n (zipWith (+) naturals squares))

{-# NOINLINE getSquare #-}
getSquare :: Int -> Int
getSquare n = squares !! n

-- While the stream is consumed, only a closure leads to `counter`, and only a dictionary to `table`.
{-# NOINLINE consume #-}
consume :: IO () -> Some -> IO ()
consume finish (Some x) = print (sumSquares 500000) >> print (lookUp x) >> finish

kernel :: Int -> Int
kernel n = getSquare 3 + sumSquares n

main :: IO ()
main = do
  writeIORef counter 5
  print (getSquare 12, sum table)
  consume (readIORef counter >>= print) (hide True)
