{-# LANGUAGE TypeFamilies #-}

-- | Formatting in the manner of C, to a string or a handle.
module Text.Printf (printf, hPrintf, PrintfType, HPrintfType, PrintfArg) where

import Data.Int
import Data.Word
import Lab.Format
import qualified Lab.Text.Common as Text
import Numeric.Natural
import System.IO (Handle, hPutStr)

printf :: PrintfType r => String -> r
printf template = collect template []

class PrintfType r where
  -- | Takes the arguments so far, last first.
  collect :: String -> [Argument] -> r

instance c ~ Char => PrintfType [c] where
  collect template arguments = format template (reverse arguments)

instance a ~ () => PrintfType (IO a) where
  collect template arguments = putStr (format template (reverse arguments))

instance (PrintfArg a, PrintfType r) => PrintfType (a -> r) where
  collect template arguments = \x -> collect template (argument x : arguments)

hPrintf :: HPrintfType r => Handle -> String -> r
hPrintf handle template = collectFor handle template []

class HPrintfType r where
  collectFor :: Handle -> String -> [Argument] -> r

instance a ~ () => HPrintfType (IO a) where
  collectFor handle template arguments = hPutStr handle (format template (reverse arguments))

instance (PrintfArg a, HPrintfType r) => HPrintfType (a -> r) where
  collectFor handle template arguments = \x -> collectFor handle template (argument x : arguments)

class PrintfArg a where
  argument :: a -> Argument

bounded :: (Integral a, Bounded a) => a -> Argument
bounded n = Whole (Just (-2 * toInteger (minBound `asTypeOf` n))) (toInteger n)

instance c ~ Char => PrintfArg [c] where argument text = Text text
instance PrintfArg Text.Text where argument = Text . Text.unpack
instance PrintfArg Char where argument = Character
instance PrintfArg Double where argument = Inexact
instance PrintfArg Float where argument = Inexact
instance PrintfArg Integer where argument = Whole Nothing
instance PrintfArg Natural where argument = Whole Nothing . toInteger
instance PrintfArg Int where argument = bounded
instance PrintfArg Int8 where argument = bounded
instance PrintfArg Int16 where argument = bounded
instance PrintfArg Int32 where argument = bounded
instance PrintfArg Int64 where argument = bounded
instance PrintfArg Word where argument = bounded
instance PrintfArg Word8 where argument = bounded
instance PrintfArg Word16 where argument = bounded
instance PrintfArg Word32 where argument = bounded
instance PrintfArg Word64 where argument = bounded
