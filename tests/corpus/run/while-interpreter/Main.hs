-- An interpreter whose monad is a newtype over four transformers, with its classes derived.
{-# LANGUAGE GeneralizedNewtypeDeriving #-}
module Main where

import Control.Monad.Except
import Control.Monad.Reader
import Control.Monad.State.Strict
import Control.Monad.Writer
import qualified Data.Map.Strict as Map

data Op = Add | Sub | Mul | Div | Mod | Less deriving (Show, Eq, Enum, Bounded)
data Expr = Const Integer | Name String | Binary Op Expr Expr deriving Show
data Stmt
  = String := Expr
  | Print Expr
  | While Expr [Stmt]
  | If Expr [Stmt] [Stmt]
  | Try [Stmt] [Stmt]
  | Indent [Stmt]
infix 1 :=

data Fault = Unbound String | DivideByZero { numerator :: Integer } deriving Show

instance Num Expr where
  (+) = Binary Add
  (-) = Binary Sub
  (*) = Binary Mul
  fromInteger = Const
  abs = error "abs"
  signum = error "signum"

type Store = Map.Map String Integer

newtype Run a = Run (ReaderT Int (ExceptT Fault (WriterT [String] (State Store))) a)
  deriving (Functor, Applicative, Monad, MonadReader Int, MonadError Fault, MonadWriter [String], MonadState Store)

eval :: Expr -> Run Integer
eval (Const n) = pure n
eval (Name x) = gets (Map.lookup x) >>= maybe (throwError (Unbound x)) pure
eval (Binary op l r) = do
  a <- eval l
  b <- eval r
  when (op `elem` [Div, Mod] && b == 0) $ throwError DivideByZero { numerator = a }
  return $! case op of
    Add -> a + b
    Sub -> a - b
    Mul -> a * b
    Div -> a `div` b
    Mod -> a `mod` b
    Less -> toInteger (fromEnum (a < b))

exec :: Stmt -> Run ()
exec (x := e) = eval e >>= modify . Map.insert x
exec (Print e) = do
  margin <- asks (`replicate` ' ')
  n <- eval e
  tell [margin ++ show n]
exec loop@(While c body) = do
  n <- eval c
  unless (n == 0) $ mapM_ exec body >> exec loop
exec (If c yes no) = eval c >>= \n -> mapM_ exec (if n /= 0 then yes else no)
exec (Try body handler) = mapM_ exec body `catchError` \fault -> tell [show fault] >> mapM_ exec handler
exec (Indent body) = local (+ 2) (mapM_ exec body)

program :: [Stmt]
program =
  [ "n" := 6, "steps" := 0
  , While (Binary Less 1 n)
      [ If (Binary Mod n 2) ["n" := 3 * n + 1] ["n" := Binary Div n 2]
      , "steps" := Name "steps" + 1
      , Indent [Print n]
      ]
  , Try ["n" := 0, Print (Binary Div 7 n)] [Print (-1)]
  , Print (Name "missing")
  , Print 0
  ]
  where n = Name "n"

main :: IO ()
main = do
  let Run action = mapM_ exec program
      ((result, output), store) = runState (runWriterT (runExceptT (runReaderT action 0))) Map.empty
  putStr (unlines output)
  print result
  print store
