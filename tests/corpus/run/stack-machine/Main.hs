-- A compiler to a stack machine, whose state is a record updated in StateT over IO.
{-# LANGUAGE NamedFieldPuns, MultiWayIf, FlexibleContexts #-}
module Main where

import Control.Monad.State
import Data.Array

data Expr = Lit Int | Arg | Prim Op Expr Expr | IfZero Expr Expr Expr | Recur Expr
data Op = Plus | Minus | Times deriving (Show, Eq, Ord, Enum, Bounded, Ix)
data Instr = Push Int | Load | Do Op | JumpZero Int | Jump Int | Call | Return deriving (Show, Eq)

compile :: Expr -> [Instr] -> [Instr]
compile (Lit n) = (Push n :)
compile Arg = (Load :)
compile (Prim op a b) = compile a . compile b . (Do op :)
compile (Recur a) = compile a . (Call :)
compile (IfZero c yes no) = compile c . (JumpZero (length no' + 1) :) . (no' ++) . (Jump (length yes') :) . (yes' ++)
  where [yes', no'] = map (`compile` []) [yes, no]

data Machine = Machine
  { pc     :: !Int
  , stack  :: [Int]
  , frames :: [(Int, Int)]  -- ^ where to return to, and the argument
  , counts :: Array Op Int
  } deriving Show

pop :: StateT Machine IO Int
pop = do
  m@Machine { stack = top : rest } <- get
  put m { stack = rest }
  pure top

push :: Monad m => Int -> StateT Machine m ()
push n = modify' $ \m -> m { stack = n : stack m }

run :: Array Int Instr -> StateT Machine IO ()
run code = do
  Machine { pc, frames } <- get
  let jump n = modify $ \m -> m { pc = pc + 1 + n }
  if | null frames -> liftIO (putStrLn "halted")
     | not (inRange (bounds code) pc) -> lift (putStrLn "lost")
     | otherwise -> do
         jump 0
         case code ! pc of
           Push n -> push n
           Load -> push (snd (head frames))
           Do op -> do
             push =<< flip ([(+), (-), (*)] !! fromEnum op) <$> pop <*> pop
             modify $ \m -> m { counts = accum (+) (counts m) [(op, 1)] }
           JumpZero n -> pop >>= \v -> when (v == 0) (jump n)
           Jump n -> jump n
           Call -> pop >>= \v -> modify $ \m -> m { pc = 0, frames = (pc + 1, v) : frames }
           Return -> modify $ \m -> m { pc = fst (head frames), frames = tail frames }
         run code

main :: IO ()
main = do
  let body = compile (IfZero Arg (Lit 1) (Prim Times Arg (Recur (Prim Minus Arg (Lit 1))))) [Return]
      start = Machine { pc = 0, stack = [], frames = [(-1, 10)], counts = listArray (minBound, maxBound) [0, 0, 0] }
  print body
  execStateT (run (listArray (0, length body - 1) body)) start >>= print
