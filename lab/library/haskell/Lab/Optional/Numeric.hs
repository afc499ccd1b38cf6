-- | Recent additions to "Numeric", which older programs define for themselves.
module Lab.Optional.Numeric (showBin, readBin) where

import Lab.Char
import Lab.Radix

showBin :: Integral a => a -> ShowS
showBin n = showIntAtBase 2 intToDigit n

readBin :: (Eq a, Num a) => ReadS a
readBin text = readInt 2 (`elem` "01") digitToInt text
