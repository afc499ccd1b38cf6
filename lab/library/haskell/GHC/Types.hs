{-# LANGUAGE MagicHash, PatternSynonyms #-}

-- | The constructors that box a primitive value.
module GHC.Types
  (Int (I#), Word (W#), Double (D#), Float (F#), Char (C#), Bool (..), Ordering (..), IO, isTrue#, module Data.Kind)
where

import Data.Kind
import GHC.Prim

isTrue# :: Int# -> Bool
isTrue# flag = flag == 1

pattern I# :: Int# -> Int
pattern I# x <- !x
  where
    I# x = x

pattern W# :: Word# -> Word
pattern W# x <- !x
  where
    W# x = x

pattern D# :: Double# -> Double
pattern D# x <- !x
  where
    D# x = x

pattern F# :: Float# -> Float
pattern F# x <- !x
  where
    F# x = x

pattern C# :: Char# -> Char
pattern C# x <- !x
  where
    C# x = x
