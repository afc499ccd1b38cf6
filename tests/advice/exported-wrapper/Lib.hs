{-# LANGUAGE FlexibleContexts #-}
module Lib (process) where
import Control.Monad (when, (>=>))
import Control.Monad.Reader
import Control.Monad.State.Strict
import Data.Foldable (traverse_)

parse :: MonadReader Int m => Int -> m Int
parse x = do { k <- ask; if even x then pure (x * k) else if x `mod` 3 == 0 then asks (+ x) else local (+ 1) (asks (x -)) }

post :: (MonadReader Int m, MonadState Int m) => Int -> m ()
post x = do
  k <- ask
  s <- get
  if x > s then put $! (s * 31 + x) `mod` 1000003 else modify' (+ k)
  when (even s) (modify' (+ 1))

process :: (MonadReader Int m, MonadState Int m) => [Int] -> m ()
process = traverse_ (parse >=> post)
