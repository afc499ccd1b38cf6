{-# LANGUAGE ScopedTypeVariables #-}
-- A thunk or a constant that an exception abandons raises it again each time that it is forced.
import Control.Exception
import System.IO.Unsafe

newtype Stop = Stop [Int]
  deriving (Show)

instance Exception Stop

{-# NOINLINE report #-}
report :: Show a => a -> IO ()
report x = (evaluate (length (show x)) >> print x) `catch` \(e :: SomeException) -> putStrLn ("raised " ++ show e)

{-# NOINLINE totalUpTo #-}
totalUpTo :: Int -> Int
totalUpTo n = if n > 500 then throw (Stop [n, sum [1 .. n]]) else n

{-# NOINLINE constant #-}
constant :: Int
constant = 1 + totalUpTo 600

{-# NOINLINE orElse #-}
orElse :: a -> a -> a
orElse x fallback = unsafePerformIO (evaluate x `catch` \(Stop _) -> return fallback)

{-# NOINLINE precise #-}
precise :: Bool -> Int -> IO ()
precise stops n = (if stops then throwIO Overflow else return ()) >> (n `seq` print n)

main :: IO ()
main = do
  let totals = scanl (+) 0 (map totalUpTo [1 ..])
      late = totals !! 900
  report late
  report (length (show [1 .. 2000 :: Int]))
  mapM_ report [late, totals !! 700, totals !! 500, constant, constant + 1]
  let inner = totalUpTo 501
      outer = 1 + (inner `orElse` 10)
  mapM_ report [outer, inner, outer]
  report (take 2 (1 : 2 : throw Overflow :: [Int]))
  report (mapException (\(Stop _) -> Underflow) late)
  precise True late `catch` \(e :: SomeException) -> print e
