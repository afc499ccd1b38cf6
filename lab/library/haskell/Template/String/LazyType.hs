-- | A lazy string: a list of strict chunks, none of them empty.
module Lab.Variant.Type (Packed (..)) where

import Data.String
import qualified Lab.Eager.Encoding as Strict
import Lab.Slice

newtype Packed = Packed [Slice]
  deriving newtype (Semigroup, Monoid)

instance Eq Packed where
  a == b = compare a b == EQ

instance Ord Packed where
  compare (Packed a) (Packed b) = compareChunks a b

instance Show Packed where
  showsPrec precedence (Packed chunks) = showsPrec precedence (Strict.Packed (mconcat chunks))

instance IsString Packed where
  fromString [] = mempty
  fromString text = case splitAt 1024 text of
    (front, rest) | Strict.Packed chunk <- fromString front -> Packed [chunk] <> fromString rest
