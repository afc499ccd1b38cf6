{-# LANGUAGE MagicHash #-}

-- | Primitive operations, with the basic classes and functions.
module GHC.Base
  ( module GHC.Prim, module GHC.Types, module GHC.Base, Functor (..), Applicative (..), Alternative (..), Monad (..),
    MonadPlus (..), Semigroup (..), Monoid (..), NonEmpty (..), Maybe (..), String, Eq (..), Ord (..),
    id, const, (.), flip, ($), ($!), map, (++), otherwise, ord, when, join, liftM, liftM2, ap
  )
where

import Control.Monad
import Data.Bits
import Data.Char (ord)
import GHC.Prim
import GHC.Types
import Lab.Base (NonEmpty (..))
import Lab.Monad

shiftL#, shiftRL# :: Word# -> Int# -> Word#
shiftL# x count = shiftL x count
shiftRL# x count = shiftR x count

iShiftL#, iShiftRA#, divInt#, modInt# :: Int# -> Int# -> Int#
iShiftL# x count = shiftL x count
iShiftRA# x count = shiftR x count
divInt# x y = div x y
modInt# x y = mod x y

quotInt, remInt, divInt, modInt :: Int -> Int -> Int
quotInt x y = quot x y
remInt x y = rem x y
divInt x y = div x y
modInt x y = mod x y

unsafeChr :: Int -> Char
unsafeChr code = chr# code

{-# INLINE build #-}
build :: (forall b. (a -> b -> b) -> b -> b) -> [a]
build produce = produce (:) []

-- | Hints to GHC's optimiser, which the lab's ignores.
{-# BRANCH inline #-}
inline, lazy :: a -> a
inline x = x
lazy x = x

{-# INLINE oneShot #-}
oneShot :: (a -> b) -> a -> b
oneShot f = f
