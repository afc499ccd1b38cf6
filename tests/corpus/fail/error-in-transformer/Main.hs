-- An error deep in a transformer stack, after some output.
module Main where

import Control.Monad.State

spend :: Int -> StateT Int IO ()
spend n = do
  left <- gets (subtract n)
  when (left < 0) $ error ("budget exceeded by " ++ show (negate left))
  put left
  liftIO (print left)

main :: IO ()
main = evalStateT (mapM_ spend [3, 4, 5, 6]) 10
