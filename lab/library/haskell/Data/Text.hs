-- | Strict packed Unicode text. Import it qualified.
module Data.Text
  ( module Lab.Text.Common, module Lab.Text.Lines, replicate, count, split, zipWith, compareLength, commonPrefixes
  )
where

import qualified Data.List as List
import Lab.Text.Common hiding
  ( emptyError, packElementsGen, unpackGen, splitBytes, breakEnd, breakSubstring, count, elemIndex, elemIndexEnd,
    elemIndices, findIndices, indexMaybe, notElem, packZipWith, replicate, sort, spanEnd, split, splitWith, zipWith,
    (!?)
  )
import qualified Lab.Text.Common as Common
import Lab.Text.Lines hiding (readDigits, readInt, readInteger, readSigned)
import Prelude (Bool, Char, Eq (..), Int, Maybe (..), Num (..), Ord (..), Ordering (..), uncurry)

replicate :: Int -> Text -> Text
replicate n string = concat (List.genericReplicate n string)

count :: Text -> Text -> Int
count needle string = List.genericLength (splitOn needle string) - 1

split :: (Char -> Bool) -> Text -> [Text]
split isSeparator string = if null string then [empty] else Common.splitWith isSeparator string

zipWith :: (Char -> Char -> Char) -> Text -> Text -> Text
zipWith f a b = Common.packZipWith f a b

compareLength :: Text -> Int -> Ordering
compareLength string n = if null (drop n string) then compare (length string) n else GT

commonPrefixes :: Text -> Text -> Maybe (Text, Text, Text)
commonPrefixes a b = case List.genericLength (List.takeWhile (uncurry (==)) (zip a b)) of
  0 -> Nothing
  n -> Just (take n a, drop n a, drop n b)
