-- | Converting values to text.
module Text.Show (ShowS, Show (..), shows, showChar, showString, showParen, showListWith) where

import Data.List (intersperse)

showListWith :: (a -> ShowS) -> [a] -> ShowS
showListWith showItem items = showChar '[' . foldr (.) (showChar ']') (intersperse (showChar ',') (map showItem items))
