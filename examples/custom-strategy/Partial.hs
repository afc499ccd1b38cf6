-- | The plugin refuses this kernel.
module Partial (kernel) where

kernel :: Int -> Int
kernel n = head [1 .. n]
