-- | Lazy packed Unicode text. Import it qualified.
module Data.Text.Lazy
  ( module Lab.LazyText.Common, module Lab.LazyText.Lines, replicate, count, split, zipWith, compareLength, commonPrefixes
  )
where

import Data.Int
import qualified Data.List as List
import Lab.LazyText.Common hiding
  ( emptyError, packElementsGen, unpackGen, prepend, prependChunk, breakEnd, breakSubstring, count, elemIndex,
    elemIndexEnd, elemIndices, findIndices, indexMaybe, notElem, packZipWith, replicate, sort, spanEnd, split,
    splitWith, zipWith, (!?)
  )
import qualified Lab.LazyText.Common as Common
import Lab.LazyText.Lines hiding (readDigits, readInt, readInteger, readSigned)
import Prelude (Bool, Char, Eq (..), Maybe (..), Num (..), Ord (..), Ordering (..), uncurry)

replicate :: Int64 -> Text -> Text
replicate n string = concat (List.genericReplicate n string)

count :: Text -> Text -> Int64
count needle string = List.genericLength (splitOn needle string) - 1

split :: (Char -> Bool) -> Text -> [Text]
split isSeparator string = if null string then [empty] else Common.splitWith isSeparator string

zipWith :: (Char -> Char -> Char) -> Text -> Text -> Text
zipWith f a b = Common.packZipWith f a b

compareLength :: Text -> Int64 -> Ordering
compareLength string n = if null (drop n string) then compare (length string) n else GT

commonPrefixes :: Text -> Text -> Maybe (Text, Text, Text)
commonPrefixes a b = case List.genericLength (List.takeWhile (uncurry (==)) (zip a b)) of
  0 -> Nothing
  n -> Just (take n a, drop n a, drop n b)
