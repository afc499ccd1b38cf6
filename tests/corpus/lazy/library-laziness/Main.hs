import Control.Monad.Fix
import Control.Monad.RWS
import qualified Data.ByteString.Builder as Builder
import qualified Data.ByteString.Lazy.Char8 as L
import Data.List
import qualified Data.Sequence as Seq
import qualified Data.Vector as V
import Text.PrettyPrint (int, render, vcat)

main :: IO ()
main = do
  let table = V.generate 30 (\i -> if i < 2 then toInteger i else table V.! (i - 1) + table V.! (i - 2))
  print (V.last table, V.length (V.reverse (V.map succ (V.fromList [undefined :: Int]))), length (Seq.fromList [undefined]))
  print (take 2 (L.lines (Builder.toLazyByteString (foldMap (\n -> Builder.intDec n <> Builder.char7 '\n') [1 ..]))))
  print (take 3 (snd (evalRWS (mapM_ (tell . pure) [1 :: Int ..]) () ())), fmap (take 2) (mfix (Just . ('a' :))))
  print (take 2 (head (lines (repeat 'a'))), take 1 (fst (splitAt 5 ('b' : undefined))), case unzip5 (repeat (1 :: Int, (), (), (), ())) of (xs, _, _, _, _) -> head xs)
  print (take 5 (render (vcat (map int [1 ..]))))
