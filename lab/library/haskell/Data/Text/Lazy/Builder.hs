-- | Building lazy text from many small parts, each in constant time.
module Data.Text.Lazy.Builder (Builder, toLazyText, singleton, fromText, fromLazyText, fromString) where

import qualified Data.String as String
import Lab.Gen
import qualified Lab.LazyText.Type as Lazy
import Lab.Slice
import Lab.Text.Encoding

newtype Builder = Builder Writer
  deriving newtype (Semigroup, Monoid)

instance String.IsString Builder where
  fromString text = fromString text

instance Show Builder where
  show builder = show (toLazyText builder)

toLazyText :: Builder -> Lazy.Text
toLazyText (Builder writer) = Lazy.Text (listChunks writer)

singleton :: Char -> Builder
singleton c = Builder (writeElements encodedWidth encodeAt (genYield c))

fromString :: String -> Builder
fromString text = Builder (writeElements encodedWidth encodeAt (genFromList text))

fromText :: Text -> Builder
fromText (Text slice) = Builder (writeSlice slice)

fromLazyText :: Lazy.Text -> Builder
fromLazyText (Lazy.Text chunks) = Builder (foldMap writeSlice chunks)
