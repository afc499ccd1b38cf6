{-# LANGUAGE DefaultSignatures, FlexibleContexts, TypeOperators #-}

-- | A class whose instances come from @GHC.Generics@, as a serialiser's or a hash function's often do.
module Hashable (Hashable (..), hashAll) where

import Data.Bits (xor)
import Data.List (foldl')
import GHC.Generics

class Hashable a where
  hashWith :: Int -> a -> Int
  default hashWith :: (Generic a, GHashable (Rep a)) => Int -> a -> Int
  hashWith seed = ghashWith seed . from

instance Hashable Int where
  hashWith seed n = (seed * 16777619) `xor` n

instance Hashable Bool

instance Hashable a => Hashable (Maybe a)

class GHashable f where
  ghashWith :: Int -> f p -> Int

instance GHashable U1 where
  ghashWith seed U1 = seed

instance Hashable c => GHashable (K1 i c) where
  ghashWith seed (K1 field) = hashWith seed field

instance GHashable f => GHashable (M1 i meta f) where
  ghashWith seed (M1 inner) = ghashWith seed inner

instance (GHashable f, GHashable g) => GHashable (f :*: g) where
  ghashWith seed (left :*: right) = (ghashWith $! ghashWith seed left) right

instance (GHashable f, GHashable g) => GHashable (f :+: g) where
  ghashWith seed (L1 left) = (ghashWith $! seed * 3) left
  ghashWith seed (R1 right) = (ghashWith $! seed * 3 + 1) right

hashAll :: Hashable a => [a] -> Int
hashAll = foldl' hashWith 17
