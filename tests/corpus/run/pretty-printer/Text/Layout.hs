module Text.Layout (module Text.Layout.Doc, Pretty (pretty, prettyList)) where

import Data.List (intersperse)
import Text.Layout.Doc hiding (Doc (..))
import Text.Layout.Doc (Doc)

class Pretty a where
  pretty :: a -> Doc
  prettyList :: [a] -> Doc
  prettyList xs = group $ text "[" <> nest 1 (mconcat (intersperse (text "," <> line) (map pretty xs))) <> text "]"

instance Pretty Int where pretty = text . show
instance Pretty Char where { pretty c = text [c]; prettyList = text }
instance Pretty a => Pretty [a] where pretty = prettyList
instance (Pretty a, Pretty b) => Pretty (Either a b) where pretty = either pretty pretty
