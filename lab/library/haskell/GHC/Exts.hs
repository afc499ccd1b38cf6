{-# LANGUAGE MagicHash #-}

-- | GHC's extensions: primitive operations, optimiser hints, and grouping of lists.
module GHC.Exts
  ( module GHC.Prim, Int (..), Word (..), Double (..), Float (..), Char (..), isTrue#, shiftL#, shiftRL#, iShiftL#,
    iShiftRA#, IsString (..), Constraint, Down (..), build, inline, lazy, oneShot, sortWith, groupWith, the
  )
where

import Data.Function (on)
import Data.List (groupBy, sortOn)
import Data.Ord
import Data.String
import GHC.Base
import GHC.Prim

sortWith :: Ord b => (a -> b) -> [a] -> [a]
sortWith key list = sortOn key list

groupWith :: Ord b => (a -> b) -> [a] -> [[a]]
groupWith key list = groupBy ((==) `on` key) (sortOn key list)

the :: Eq a => [a] -> a
the [] = error "GHC.Exts.the: empty list"
the (x : others) = if all (== x) others then x else error "GHC.Exts.the: non-identical list"
