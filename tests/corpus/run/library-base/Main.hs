import Data.Bifoldable
import Data.Bitraversable
import Data.Bits
import Data.Char
import Data.Fixed (mod')
import Data.Functor.Classes
import Data.Functor.Contravariant
import Data.List
import Data.Monoid
import Data.Word
import GHC.Exts (groupWith)
import Numeric
import Numeric.Natural
import Text.ParserCombinators.ReadP
import Text.PrettyPrint as Pretty hiding ((<>))
import Text.Printf
import Text.Read (Lexeme (..), Read (..), lexP, prec, step)
import qualified Text.Read as Read

-- Newer releases of base export these names.
(!?) :: String -> Int -> Char
text !? index = text !! index

liftA2 :: Int
liftA2 = 2

data Wrapper = Wrapper Int deriving (Show)

instance Read Wrapper where
  readPrec = Read.parens (prec 10 (do Ident "Wrap" <- lexP; Wrapper <$> step readPrec))

sumParser :: ReadP Int
sumParser = chainl1 (read <$> munch1 isDigit) ((-) <$ string "-")

tree :: Int -> Doc
tree 0 = Pretty.text "leaf"
tree n = parens (hang (Pretty.text "node" <+> int n) 2 (sep [tree (n - 1), brackets (fsep (punctuate comma (map int [1 .. 5 * n])))]))

main :: IO ()
main = do
  print ("ab" !? 1, liftA2, read "[Wrap 1, (Wrap (-2))]" :: [Wrapper], read "(1,'a',True,(),[2])" :: (Int, Char, Bool, (), [Int]))
  print (readP_to_S sumParser "9-2-3x", readP_to_S (gather (many (satisfy isAlpha)) <++ pfail) "ab1")
  putStrLn (printf "%#.0f %#.0g %#.3o %#.3o %#o %5s|%-4d|" (3 :: Double) (12 :: Double) (8 :: Int) (511 :: Int) (0 :: Int) "ab" (7 :: Natural))
  print (showGFloat (Just 2) (0.05 :: Double) "", readFloat "1.5e2x" :: [(Double, String)], lexLitChar "\\1234\\&5", mod' 5.5 (-2 :: Double))
  print (toIntegralSized (300 :: Int) :: Maybe Word8, popCountDefault (255 :: Int), [5, 3 ..] !! 2 :: Natural, groupWith even [1 .. 5 :: Int])
  print (bitraverse Just Just ('a', ()), biList ('a', 'b'), liftCompare compare [1 :: Int] [], showsPrec1 11 (Just "a") "")
  print (getPredicate (contramap length (Predicate even)) "ab", Alt Nothing <> Alt (Just 'a'), read "Sum {getSum = 1}" :: Sum Int)
  putStrLn (renderStyle style {lineLength = 40} (tree 4))
  print (Pretty.text "ab" $$ nest 4 (Pretty.text "c" $+$ Pretty.text "d") <+> vcat [int 1, empty, int 2])
  putStrLn (renderStyle (Style ZigZagMode 24 1.5) (vcat [nest n (int n) | n <- [0, 5, 9, 14, 1]]))
