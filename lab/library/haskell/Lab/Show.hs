{-# LANGUAGE NoImplicitPrelude #-}

-- | The class Show. It comes before Num, whose superclass it is under @--haskell98@.
module Lab.Show where

import Lab.Base
import Lab.Prim

type ShowS = String -> String

class Show a where
  showsPrec :: Int -> a -> ShowS
  show :: a -> String
  showList :: [a] -> ShowS
  showsPrec _ x rest = show x ++ rest
  show x = showsPrec loosest x ""
  showList xs rest = showListWith (showsPrec loosest) xs rest

-- | Precedence 0. A number literal would need Num.
{-# INLINE loosest #-}
loosest :: Int
loosest = primCharToInt '\0'

{-# INLINE shows #-}
shows :: Show a => a -> ShowS
shows x rest = showsPrec loosest x rest

showChar :: Char -> ShowS
showChar c rest = c : rest

showString :: String -> ShowS
showString text rest = text ++ rest

showSpace :: ShowS
showSpace rest = ' ' : rest

showCommaSpace :: ShowS
showCommaSpace rest = ',' : ' ' : rest

showParen :: Bool -> ShowS -> ShowS
showParen needed inner rest = if needed then '(' : inner (')' : rest) else inner rest

showListWith :: (a -> ShowS) -> [a] -> ShowS
showListWith item items rest = '[' : showCommas item items (']' : rest)

showTuple :: [ShowS] -> ShowS
showTuple items rest = '(' : showCommas id items (')' : rest)

{-# NOINLINE showCommas #-}
showCommas :: (a -> ShowS) -> [a] -> ShowS
showCommas _ [] rest = rest
showCommas item (first : others) rest = item first (go others)
  where
    go [] = rest
    go (x : xs) = ',' : item x (go xs)

instance Show a => Show [a] where
  showsPrec _ xs rest = showList xs rest

instance Show () where
  show () = "()"

instance Show Bool where
  show b = if b then "True" else "False"

instance (Show a, Show b) => Show (a, b) where
  showsPrec _ (a, b) = showTuple [shows a, shows b]

instance (Show a, Show b, Show c) => Show (a, b, c) where
  showsPrec _ (a, b, c) = showTuple [shows a, shows b, shows c]

instance (Show a, Show b, Show c, Show d) => Show (a, b, c, d) where
  showsPrec _ (a, b, c, d) = showTuple [shows a, shows b, shows c, shows d]

instance (Show a, Show b, Show c, Show d, Show e) => Show (a, b, c, d, e) where
  showsPrec _ (a, b, c, d, e) = showTuple [shows a, shows b, shows c, shows d, shows e]

instance (Show a, Show b, Show c, Show d, Show e, Show f) => Show (a, b, c, d, e, f) where
  showsPrec _ (a, b, c, d, e, f) = showTuple [shows a, shows b, shows c, shows d, shows e, shows f]

instance (Show a, Show b, Show c, Show d, Show e, Show f, Show g) => Show (a, b, c, d, e, f, g) where
  showsPrec _ (a, b, c, d, e, f, g) =
    showTuple [shows a, shows b, shows c, shows d, shows e, shows f, shows g]
