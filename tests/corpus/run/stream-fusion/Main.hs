-- Existential state: streams that never end, left folds that compose, and records of closures.
{-# LANGUAGE ExistentialQuantification, LambdaCase #-}
module Main where

data Step s a = Done | Skip s | Yield a s
data Stream a = forall s. Stream (s -> Step s a) s

instance Functor Stream where
  fmap f (Stream next s0) = Stream (\s -> case next s of
    Done -> Done
    Skip s' -> Skip s'
    Yield a s' -> Yield (f a) s') s0

from :: Enum a => a -> Stream a
from = Stream (\n -> Yield n (succ n))

keep :: (a -> Bool) -> Stream a -> Stream a
keep ok (Stream next s0) = Stream (sift . next) s0
  where sift = \case Yield a s | not (ok a) -> Skip s
                     other -> other

first :: Int -> Stream a -> Stream a
first limit (Stream next s0) = Stream step (limit, s0)
  where
    step (0, _) = Done
    step (n, s) = case next s of
      Done -> Done
      Skip s' -> Skip (n, s')
      Yield a s' -> Yield a (n - 1, s')

data Fold a b = forall acc. Fold (acc -> a -> acc) acc (acc -> b)

instance Functor (Fold a) where fmap f (Fold step start end) = Fold step start (f . end)
instance Applicative (Fold a) where
  pure b = Fold const () (const b)
  Fold f x endF <*> Fold g y endG = Fold (\(p, q) a -> (f p a, g q a)) (x, y) (\(p, q) -> endF p (endG q))

drain :: Fold a b -> Stream a -> b
drain (Fold step start end) (Stream next s0) = go start s0
  where
    go acc s = acc `seq` case next s of
      Done -> end acc
      Skip s' -> go acc s'
      Yield a s' -> go (step acc a) s'

mean :: Fractional a => Fold a a
mean = (/) <$> Fold (+) 0 id <*> Fold (\n _ -> n + 1) (0 :: Int) fromIntegral

collect :: Fold a [a]
collect = Fold (flip (:)) [] reverse

data Column a = forall b. (Show b, Ord b) => Column { title :: String, project :: a -> b }

summary :: Stream a -> Column a -> String
summary rows (Column name f) = name ++ ": " ++ show (drain (Fold (\m a -> max m (Just (f a))) Nothing id) rows)

newtype Mealy a b = Mealy (a -> (b, Mealy a b))

runningTotal :: Num a => a -> Mealy a a
runningTotal n = Mealy $ \a -> (n + a, runningTotal (n + a))

feed :: Mealy a b -> [a] -> [b]
feed _ [] = []
feed (Mealy f) (a : as) = let (b, m) = f a in b : feed m as

main :: IO ()
main = do
  let squares = first 6 (keep odd ((^ 2) <$> from (1 :: Int)))
      columns = [Column "value" id, Column "text" show, Column "last digit" (\n -> (n `mod` 10, even n))]
  print (drain ((,) <$> collect <*> sequenceA [mean, fmap sum collect]) (fromIntegral <$> squares))
  mapM_ (putStrLn . summary squares) columns
  print (map title columns, drain collect (first 4 (from 'w')))
  print (drain mean (first 20000 (from 0.5)), feed (runningTotal 0) [1 .. 5])
