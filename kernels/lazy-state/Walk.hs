{-# LANGUAGE FlexibleContexts #-}
module Walk (walk) where

import Control.Monad.State

-- | The positions of an endless random walk. The state is the generator's seed.
walk :: (MonadState Int m, Num a) => a -> m [a]
walk position = do
  seed <- get
  put ((seed * 1103515245 + 12345) `rem` 2147483648)
  rest <- walk (position + fromIntegral (seed `quot` 65536 `rem` 7 - 3))
  return (position : rest)
