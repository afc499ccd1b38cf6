-- | Pretty printing with the combinators of Hughes and Peyton Jones.
module Text.PrettyPrint
  ( Doc, char, text, ptext, sizedText, zeroWidthText, int, integer, float, double, rational,
    semi, comma, colon, space, equals, lparen, rparen, lbrack, rbrack, lbrace, rbrace,
    parens, brackets, braces, quotes, doubleQuotes, empty, (<>), (<+>), hcat, hsep, ($$), ($+$), vcat,
    sep, cat, fsep, fcat, nest, hang, punctuate, isEmpty, render, Style (..), style, renderStyle, Mode (..),
    fullRender, TextDetails (..)
  )
where

import Data.String
import Lab.Layout
import Prelude hiding ((<>))
import qualified Prelude

infixl 6 <>, <+>
infixl 5 $$, $+$

-- | The indentation of the first line, and a layout whose columns count from there.
data Doc = Empty | Doc Int Layout

instance Semigroup Doc where
  (<>) left right = left <> right

instance Monoid Doc where
  mempty = Empty

instance IsString Doc where
  fromString content = text content

instance Show Doc where
  showsPrec _ doc rest = render doc ++ rest

instance Eq Doc where
  a == b = render a == render b

-- | The function is given the indentation of the second document relative to the first.
combine :: (Layout -> Int -> Layout -> Layout) -> Doc -> Doc -> Doc
combine _ Empty second = second
combine join (Doc indent first) second = Doc indent (case second of
  Empty -> first
  Doc indent' layout -> join first (indent' - indent) layout)

empty :: Doc
empty = Empty

isEmpty :: Doc -> Bool
isEmpty Empty = True
isEmpty _ = False

sizedText :: Int -> String -> Doc
sizedText width content = Doc 0 (Text width content)

text, ptext, zeroWidthText :: String -> Doc
text content = sizedText (length content) content
ptext content = text content
zeroWidthText content = sizedText 0 content

char :: Char -> Doc
char c = sizedText 1 [c]

int :: Int -> Doc
int x = text (show x)

integer :: Integer -> Doc
integer x = text (show x)

float :: Float -> Doc
float x = text (show x)

double :: Double -> Doc
double x = text (show x)

rational :: Rational -> Doc
rational x = text (show x)

semi, comma, colon, space, equals, lparen, rparen, lbrack, rbrack, lbrace, rbrace :: Doc
semi = char ';'
comma = char ','
colon = char ':'
space = char ' '
equals = char '='
lparen = char '('
rparen = char ')'
lbrack = char '['
rbrack = char ']'
lbrace = char '{'
rbrace = char '}'

parens, brackets, braces, quotes, doubleQuotes :: Doc -> Doc
parens doc = lparen <> doc <> rparen
brackets doc = lbrack <> doc <> rbrack
braces doc = lbrace <> doc <> rbrace
quotes doc = char '\'' <> doc <> char '\''
doubleQuotes doc = char '"' <> doc <> char '"'

-- | @$$@ continues the last line of its left operand if that ends before the right one starts.
(<>), (<+>), ($$), ($+$) :: Doc -> Doc -> Doc
left <> right = combine (\a _ b -> Beside a b) left right
left <+> right = combine (\a _ b -> Beside a (Beside (Text 1 " ") b)) left right
upper $$ lower = combine (Above True) upper lower
upper $+$ lower = combine (Above False) upper lower

hcat, hsep, vcat, sep, cat, fsep, fcat :: [Doc] -> Doc
hcat docs = foldr (<>) Empty docs
hsep docs = foldr (<+>) Empty docs
vcat docs = foldr ($$) Empty docs
sep docs = arrange (Separate 1) docs
cat docs = arrange (Separate 0) docs
fsep docs = arrange (Fill 1) docs
fcat docs = arrange (Fill 0) docs

arrange :: (Layout -> [(Int, Layout)] -> Layout) -> [Doc] -> Doc
arrange join docs = case [(indent, layout) | Doc indent layout <- docs] of
  [] -> Empty
  [(indent, only)] -> Doc indent only
  (origin, first) : others -> Doc origin (join first [(indent - origin, layout) | (indent, layout) <- others])

nest :: Int -> Doc -> Doc
nest _ Empty = Empty
nest extra (Doc indent layout) = Doc (indent + extra) layout

hang :: Doc -> Int -> Doc -> Doc
hang heading indent body = sep [heading, nest indent body]

punctuate :: Doc -> [Doc] -> [Doc]
punctuate mark (doc : others@(_ : _)) = (doc <> mark) : punctuate mark others
punctuate _ docs = docs

data Mode = PageMode | ZigZagMode | LeftMode | OneLineMode
  deriving (Eq, Show)

data Style = Style {mode :: Mode, lineLength :: Int, ribbonsPerLine :: Float}
  deriving (Eq, Show)

style :: Style
style = Style {mode = PageMode, lineLength = 100, ribbonsPerLine = 1.5}

render :: Doc -> String
render doc = renderStyle style doc

renderStyle :: Style -> Doc -> String
renderStyle (Style renderMode width ribbons) doc = fullRender renderMode width ribbons prepend "" doc
  where
    prepend (Chr c) rest = c : rest
    prepend (Str content) rest = content ++ rest
    prepend (PStr content) rest = content ++ rest

data TextDetails = Chr Char | Str String | PStr String
  deriving (Eq, Show)

-- | Folds over the pieces of the output.
fullRender :: Mode -> Int -> Float -> (TextDetails -> a -> a) -> a -> Doc -> a
fullRender _ _ _ _ end Empty = end
fullRender renderMode width ribbons output end (Doc indent layout) = foldr output end (case renderMode of
  PageMode -> indentLine 0 indent (layOut width ribbonWidth indent layout)
  ZigZagMode -> indentLine 0 indent (layOut unlimited ribbonWidth indent layout)
  LeftMode -> joinLines '\n'
  OneLineMode -> joinLines ' ')
  where
    unlimited = maxBound `quot` 2
    ribbonWidth = round (fromIntegral width / ribbons)
    joinLines separator =
      [case token of { Chunk _ content -> Str content; _ -> Chr separator } | token <- layOut unlimited unlimited indent layout]
    -- In zigzag mode, text that leaves the margin moves back by half of it, after a row of slashes.
    margin = width - ribbonWidth
    step = margin `quot` 2
    indentLine shift column tokens
      | isZigZag && column - shift >= margin = cut '/' ++ indentLine (shift + step) column tokens
      | isZigZag && column - shift < 0 = cut '\\' ++ indentLine (shift - step) column tokens
      | otherwise = Str (replicate (column - shift) ' ') : continueLine shift tokens
    isZigZag = renderMode == ZigZagMode && step > 0
    cut mark = [Chr '\n', Str (replicate step mark), Chr '\n']
    continueLine shift (Chunk _ content : tokens) = Str content : continueLine shift tokens
    continueLine shift (Newline column : tokens) = Chr '\n' : indentLine shift column tokens
    continueLine _ _ = []
