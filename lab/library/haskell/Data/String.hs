{-# LANGUAGE TypeFamilies #-}

-- | Types that a string literal can stand for, under OverloadedStrings.
module Data.String (String, IsString (..), lines, words, unlines, unwords) where

import Data.Functor.Const
import Data.Functor.Identity

class IsString a where
  fromString :: String -> a

-- The instance matches every list and then fixes the element type, so @length "abc"@ is not ambiguous.
instance c ~ Char => IsString [c] where
  {-# INLINE fromString #-}
  fromString text = text

instance IsString a => IsString (Identity a) where
  fromString text = Identity (fromString text)

instance IsString a => IsString (Const a b) where
  fromString text = Const (fromString text)
