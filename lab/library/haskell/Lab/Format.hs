-- | The directives of "Text.Printf", and how each kind of argument is laid out.
module Lab.Format (Argument (..), format) where

import Data.Char
import Data.Maybe (fromMaybe, isJust)
import Numeric

data Argument
  = Character Char
  | Text String
  | -- | With the number of values of its type, for showing a negative one without its sign.
    Whole (Maybe Integer) Integer
  | -- | Its digits come from its own type, so a Float shows no more of them than it has.
    forall a. RealFloat a => Inexact a

data Directive = Directive {flags :: String, width :: Int, precision :: Maybe Int}

format :: String -> [Argument] -> String
format "" [] = ""
format "" _ = failure "formatting string ended prematurely"
format ('%' : '%' : rest) arguments = '%' : format rest arguments
format ('%' : rest) arguments = case span (`elem` "-+ 0#") rest of
  (marks, afterFlags) -> number afterFlags arguments $ \wide afterWidth others ->
    let directive = Directive (['-' | wide < 0] ++ marks) (abs wide)
     in case afterWidth of
          '.' : text -> number text others $ \places -> convert (directive (if places < 0 then Nothing else Just places))
          _ -> convert (directive Nothing) afterWidth others
format (c : rest) arguments = c : format rest arguments

-- | Reads a width or a precision, which a star takes from the arguments.
number :: String -> [Argument] -> (Int -> String -> [Argument] -> String) -> String
number ('*' : rest) arguments continue = case arguments of
  Whole _ n : others -> continue (fromInteger n) rest others
  _ -> failure "bad argument"
number text arguments continue = case span isDigit text of
  (digits, rest) -> continue (foldl (\n digit -> 10 * n + digitToInt digit) 0 digits) rest arguments

convert :: Directive -> String -> [Argument] -> String
convert directive text arguments = case (span (`elem` "hlL") text, arguments) of
  ((size, letter : rest), argument : others) ->
    padded (fitted argument) (layOut directive letter (resized size argument)) ++ format rest others
  _ -> failure "argument list ended prematurely"
  where
    -- A whole number's precision says how many zeros it gets.
    fitted (Whole _ _) | isJust (precision directive) = directive {flags = filter (/= '0') (flags directive)}
    fitted _ = directive
    resized size (Whole _ n) | Just bits <- lookup size sizes = Whole (Just (2 ^ bits)) n
    resized _ argument = argument
    sizes = [("hh", 8), ("h", 16), ("l", 32), ("ll", 64), ("L", 64 :: Int)]

-- | The sign or prefix, which zeros come after, and the rest.
layOut :: Directive -> Char -> Argument -> (String, String)
layOut directive letter argument = case argument of
  Character c
    | letter `elem` "cv" -> ("", [c])
    | otherwise -> layOut directive letter (Whole Nothing (toInteger (ord c)))
  Text text | letter `elem` "sv" -> ("", maybe text (`take` text) (precision directive))
  Whole modulus n
    | letter `elem` "div" -> (sign directive (n < 0), digits 10 (abs n))
    | letter == 'c' -> ("", [chr (fromInteger n)])
    | Just (base, prefix) <- lookup letter bases ->
        let unsigned = if n < 0 then n + fromMaybe (failure "bad argument") modulus else n
            text = cased (digits base unsigned)
         in (if n /= 0 && isAlternate && take 1 text /= prefix then prefix else "", text)
  Inexact x | letter `elem` "fFeEgGv" -> (sign directive (x < 0 || isNegativeZero x), cased (inexact (abs x)))
  _ -> failure ("bad formatting char " ++ show letter)
  where
    bases = [('u', (10, "")), ('x', (16, "0x")), ('X', (16, "0X")), ('o', (8, "0")), ('b', (2, "0b"))]
    isAlternate = '#' `elem` flags directive
    cased text = if isUpper letter then map toUpper text else text
    digits :: Integer -> Integer -> String
    digits _ 0 | precision directive == Just 0 = ""
    digits base n = let text = showIntAtBase base intToDigit n "" in fill '0' (fromMaybe 0 (precision directive)) text ++ text
    inexact :: RealFloat a => a -> String
    inexact x = case toLower letter of
      'f' -> (if isAlternate then showFFloatAlt else showFFloat) (precision directive) x ""
      'e' -> showEFloat (precision directive) x ""
      _ -> (if isAlternate then showGFloatAlt else showGFloat) (precision directive) x ""

sign :: Directive -> Bool -> String
sign directive isNegative
  | isNegative = "-"
  | otherwise = take 1 (filter (`elem` flags directive) "+ ")

padded :: Directive -> (String, String) -> String
padded directive (prefix, body)
  | '-' `elem` flags directive = whole ++ fill ' ' (width directive) whole
  | '0' `elem` flags directive = prefix ++ fill '0' (width directive) whole ++ body
  | otherwise = fill ' ' (width directive) whole ++ whole
  where
    whole = prefix ++ body

-- | What a text lacks of a length.
fill :: Char -> Int -> String -> String
fill c wanted text = replicate (wanted - length text) c

failure :: String -> a
failure reason = error ("printf: " ++ reason)
