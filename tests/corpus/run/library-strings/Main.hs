{-# LANGUAGE OverloadedStrings #-}
import qualified Data.ByteString as B
import qualified Data.ByteString.Builder as Builder
import qualified Data.ByteString.Char8 as C
import qualified Data.ByteString.Lazy.Char8 as L
import Data.Char
import qualified Data.Text as T
import qualified Data.Text.Encoding as E
import Data.Text.Encoding.Error (lenientDecode)
import qualified Data.Text.IO as T
import qualified Data.Text.Lazy as TL
import qualified Data.Text.Lazy.Builder as TB
import qualified Data.Text.Read as R

main :: IO ()
main = do
  first <- C.getLine
  print (map C.readInt (C.words first))
  input <- T.getContents
  mapM_ (T.putStrLn . T.toUpper . T.reverse) (T.lines input)
  let text = " añ€😀, b,,c\t" :: T.Text
  print (T.length text, T.splitAt 4 text, T.takeEnd 3 text, T.index text 4, T.strip text, T.unsnoc text)
  print (T.splitOn "," text, T.split (== ',') "", T.breakOnEnd "," text, T.replace ",," "€" text, T.count "," text)
  print (T.words text, T.chunksOf 5 text, T.center 6 '*' "ñ", T.group "aa€€b", T.dropWhileEnd (/= '€') text)
  print (compare "€" ("😀" :: T.Text), "€😀" `T.isInfixOf` text, T.stripSuffix "c\t" text, T.findIndex (== ',') text)
  print (B.unpack (E.encodeUtf8 "ñ€😀"), E.decodeUtf8With lenientDecode "a\xC0\x80\xED\xA0\x80\xE2\x82")
  print (R.signed R.decimal "-12x" :: Either String (Int, T.Text), R.double "1.5e2.")
  let bytes = B.pack [3, 1, 255, 1]
  print (bytes, B.split 1 bytes, B.map (+ 1) bytes, B.elemIndexEnd 1 bytes, B.sort bytes, B.foldr (:) [] bytes)
  print (C.breakSubstring "lo" "hello", C.unlines ["a", ""], C.span isDigit "12ab", C.readInteger "+123456789012345678901")
  let chunks = L.fromChunks ["ab", "", "c\nd", "e\n\nf"]
  print (L.lines chunks, L.splitAt 4 chunks, L.length chunks, chunks == "abc\nde\n\nf", compare chunks "abd", L.reverse chunks)
  let built = Builder.toLazyByteString (foldMap (\n -> Builder.intDec n <> Builder.charUtf8 'ñ') [1 .. 500])
  print (L.length built, L.drop 2380 built, Builder.toLazyByteString (Builder.word16BE 258 <> Builder.int32LE (-2)))
  print (TL.words (TB.toLazyText (TB.fromText text <> "x" <> TB.singleton '€')))
