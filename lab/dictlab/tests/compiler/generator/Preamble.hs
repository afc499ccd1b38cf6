{-# LANGUAGE BangPatterns, ExistentialQuantification, GeneralizedNewtypeDeriving #-}
{-# LANGUAGE GADTs, RankNTypes, ScopedTypeVariables, TypeFamilies, ViewPatterns, NoMonoLocalBinds #-}
module Main (main) where

import Control.Monad (ap, forM_, liftM, when)
import Data.List (foldl', sort)

type Fuel = Int

-- Every value folds to an Int and grows from one, so any value can affect any other.
class Value a where { digest :: a -> Int; build :: Int -> a }
instance Value Int where { digest = id; build = id }
instance Value Integer where { digest = fromInteger; build n = toInteger n * 4294967311 }
instance Value Double where { digest = digestReal; build n = fromIntegral (mod n 999) / 7 }
instance Value Float where { digest = digestReal; build n = fromIntegral (mod n 99) / 3 - 9 }
instance Value Char where { digest = fromEnum; build n = toEnum (97 + mod n 26) }
instance Value Bool where { digest = fromEnum; build = odd }
instance Value a => Value [a] where { digest = foldl mix 1; build n = [build (n + i) | i <- [1 .. mod n 4]] }
instance Value a => Value (Maybe a) where { digest = maybe 0 (mix 2); build n = if mod n 3 == 0 then Nothing else Just (build n) }
instance (Value a, Value b) => Value (a, b) where { digest (a, b) = digest a `mix` b; build n = (build n, build (n + 1)) }
instance (Value a, Value b, Value c) => Value (a, b, c) where { digest (a, b, c) = digest (a, b) `mix` c; build n = (build n, build (n + 1), build (n + 2)) }

mix :: Value a => Int -> a -> Int
mix n x = n * 31 + digest x
digestReal :: RealFrac a => a -> Int
digestReal x = if abs x < 1000000000 then truncate (x * 64) else 7
pick :: Bool -> a -> a -> a
pick first x y = if first then x else y

newtype State s a = State { runState :: s -> (a, s) }
instance Functor (State s) where fmap = liftM
instance Applicative (State s) where { pure x = State (\s -> (x, s)); (<*>) = ap }
instance Monad (State s) where m >>= k = State (\s -> case runState m s of (x, t) -> runState (k x) t)
modify :: (s -> s) -> State s ()
modify f = State (\s -> ((), f s))
get :: State s s
get = State (\s -> (s, s))
