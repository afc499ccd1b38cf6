module Text.Layout.Doc
  ( -- * Documents
    Doc, text, line, nest, group, (<+>),
    -- * Output
    render,
  ) where

data Doc = Nil | Text String | Line | Nest Int Doc | Group Doc | Doc :<> Doc

instance Semigroup Doc where (<>) = (:<>)
instance Monoid Doc where mempty = Nil

text :: String -> Doc
text = Text

line :: Doc
line = Line

nest :: Int -> Doc -> Doc
nest = Nest

group :: Doc -> Doc
group = Group

infixr 6 <+>
(<+>) :: Doc -> Doc -> Doc
a <+> b = a <> text " " <> nest 2 b

render :: Int -> Doc -> String
render width doc = go 0 [(0, False, doc)]
  where
    go _ [] = ""
    go column ((indent, flat, d) : rest) = case d of
      Nil -> go column rest
      Text s -> s ++ go (column + length s) rest
      Line | flat -> ' ' : go (column + 1) rest
           | otherwise -> '\n' : replicate indent ' ' ++ go indent rest
      Nest n inner -> go column ((indent + n, flat, inner) : rest)
      a :<> b -> go column ((indent, flat, a) : (indent, flat, b) : rest)
      Group inner -> go column ((indent, column + length (go 0 [(0, True, inner)]) <= width, inner) : rest)
