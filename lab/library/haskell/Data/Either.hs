-- | Values of one of two types.
module Data.Either (Either (..), either, lefts, rights, partitionEithers, isLeft, isRight, fromLeft, fromRight) where

lefts :: [Either a b] -> [a]
lefts list = [x | Left x <- list]

rights :: [Either a b] -> [b]
rights list = [y | Right y <- list]

partitionEithers :: [Either a b] -> ([a], [b])
partitionEithers list = (lefts list, rights list)

isLeft :: Either a b -> Bool
isLeft e = either (\_ -> True) (\_ -> False) e

isRight :: Either a b -> Bool
isRight e = not (isLeft e)

{-# BRANCH fromLeft #-}
fromLeft :: a -> Either a b -> a
fromLeft fallback e = either id (\_ -> fallback) e

{-# BRANCH fromRight #-}
fromRight :: b -> Either a b -> b
fromRight fallback e = either (\_ -> fallback) id e
