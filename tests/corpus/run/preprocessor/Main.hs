{-# LANGUAGE CPP, MagicHash #-}
import GHC.Exts

#include "instances.h"

class Named a where
  name :: a -> String

NAMED(Int)
NAMED(Bool)

#if __GLASGOW_HASKELL__ >= 800 && MIN_VERSION_base(4,9,0)
version :: String
version = "recent"
#else
this is not Haskell
#endif

mask :: Int -> Int
mask (I# x) = I# (word2Int# (int2Word# x `and#` 255##) +# 1#)

main :: IO ()
main = print (name (included :: Int), name True, version, __LINE__ :: Int, mask 1000)
