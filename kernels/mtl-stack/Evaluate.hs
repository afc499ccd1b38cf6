{-# LANGUAGE FlexibleContexts #-}
module Evaluate (Expr (..), evaluate) where

import Control.Monad.Except (MonadError, throwError)
import Control.Monad.Reader (MonadReader, asks, local)
import Control.Monad.State.Strict (MonadState, modify')

data Expr = Number !Int | Variable !Int | Add Expr Expr | Divide Expr Expr | Let !Int Expr Expr

-- | The value of an expression. The state counts its arithmetic operations.
evaluate :: (MonadReader [(Int, Int)] m, MonadState Int m, MonadError String m) => Expr -> m Int
evaluate (Number k) = pure k
evaluate (Variable name) = do
  found <- asks (lookup name)
  case found of
    Just value -> pure value
    Nothing -> throwError "unbound variable"
evaluate (Add left right) = do
  a <- evaluate left
  b <- evaluate right
  modify' (+ 1)
  pure $! a + b
evaluate (Divide left right) = do
  a <- evaluate left
  b <- evaluate right
  modify' (+ 1)
  if b == 0 then throwError "division by zero" else pure $! a `quot` b
evaluate (Let name bound body) = do
  value <- evaluate bound
  local ((name, value) :) (evaluate body)
