-- A home-made continuation transformer: callCC, shift and reset, and coroutines.
{-# LANGUAGE FlexibleContexts #-}
module Main where

import Control.Monad
import Control.Monad.Trans
import Control.Monad.Writer

newtype ContT r m a = ContT { runContT :: (a -> m r) -> m r }

instance Functor (ContT r m) where fmap = liftM
instance Applicative (ContT r m) where { pure a = ContT ($ a); (<*>) = ap }
instance Monad (ContT r m) where m >>= f = ContT $ \k -> runContT m (\a -> runContT (f a) k)
instance MonadTrans (ContT r) where lift m = ContT (m >>=)
instance MonadIO m => MonadIO (ContT r m) where liftIO = lift . liftIO

callCC :: ((a -> ContT r m b) -> ContT r m a) -> ContT r m a
callCC f = ContT $ \k -> runContT (f (\a -> ContT (\_ -> k a))) k

evalContT :: Monad m => ContT r m r -> m r
evalContT = flip runContT return

reset :: Monad m => ContT a m a -> ContT r m a
reset = lift . evalContT

shift :: Monad m => ((a -> m r) -> ContT r m r) -> ContT r m a
shift f = ContT (evalContT . f)

productUntilZero :: [Int] -> IO Int
productUntilZero xs = evalContT $ callCC $ \exit ->
  foldM (\acc x -> do
           when (x == 0) $ liftIO (putStrLn "zero, leaving") >> exit 0
           liftIO (print x)
           return (acc * x)) 1 xs

data Task m = Done | Paused (m (Task m))

pause :: Monad m => ContT (Task m) m ()
pause = ContT $ \k -> return (Paused (k ()))

roundRobin :: Monad m => [ContT (Task m) m ()] -> m ()
roundRobin = go . map (`runContT` const (return Done))
  where
    go [] = return ()
    go (t : ts) = t >>= \r -> case r of
      Done -> go ts
      Paused rest -> go (ts ++ [rest])

main :: IO ()
main = do
  productUntilZero [2, 3] >>= print
  productUntilZero [4, 0, 5] >>= print
  n <- evalContT $ (+ 1) <$> reset ((* 2) <$> shift (\k -> lift (k 5 >>= k)))
  print (n :: Int)
  let worker s = forM_ s $ \c -> lift (tell [c]) >> pause
  putStrLn (execWriter (roundRobin (map worker ["abc", "12345", "X"])))
