-- Legal but unusual syntax: special identifiers as names, local fixities, and odd left-hand sides.
import Prelude hiding (lookup, (.))
import qualified Prelude as P
import qualified Data.List as L hiding (map)

infixr 9 .
(.) :: (b -> c) -> (a -> b) -> a -> c
(f . g) x = f (g x)

as, qualified, hiding, x', x'y'', _z :: Int
as = 1; qualified = 2; hiding = 3
(x', [x'y'', _]) = (4, [5, 6])
Just _z | as > 1 = Nothing | otherwise = Just 7

data Pair a b = (:*:) a b | a `And` b | Unit {} deriving (Show, Eq, Ord)
data Ops = Ops { (<+>) :: Int -> Int -> Int, (|--) :: Int }
newtype Wrap = Wrap ((->) Int ([] ((,) Int ())))
type Arrow = (->)

class Marker a
instance Marker ()

sign :: Arrow Double String
sign 0 = "zero"
sign (-1) = "minus one"
sign 2.5e-1 = "a quarter"
sign _ | False = "never"
       | let big = 1E3, big > 0, () <- () = "other"

greet :: String -> Int
greet "" = 0
greet ('h' : "i") = 1
greet ['\t', _] = 2
greet ((:) _ ((:) _ _)) = 3
greet ~(_ : _) = 4

main :: IO ()
main = do
  print [as, qualified, hiding, x', x'y'', _z]
  print (let infixr 5 -.; a -. b = a - b in 10 -. 3 -. 2, let a + b = a * b in 3 + 4)
  print (- 2 ^ 2, - 7 `mod` 3, (`subtract` 1) 3, (subtract 1 . negate) 3, (\x -> -x) 1, 1 P.+ 2 P.* 3)
  print (0x1F + 0o17 + 0XA, 1.5e+2, 12e-1, [1,3..8], [10,8..3], ['a'..'e'], [LT ..])
  print ("\1234\&5\SOH\SO\&H\^A\DEL", '\'', '"', "\"'", "a\    \b", '\x41')
  print [(:*:) 1 'a', 2 `And` 'b', Unit {}]
  print (map sign [0, -1, 0.25, 9], map greet ["", "hi", "\tx", "abc", "z"])
  let ops = Ops { (<+>) = (+), (|--) = 3 }
      Wrap w = Wrap (\n -> (,) n () : [])
  print ((<+>) ops ((|--) ops) 4, w 1, (,,) 1 2 3, (P.. succ) succ 'a', (L.\\ "b") "abc")
  print $ if as > 0 then 1 else 2 + 10
  print $ (+) 1 $ case as of { 1 -> 10; _ -> 20 } * 2
  print [() | True, let {}, _ <- "ab"]
  do { ; do { print (do 1 + do 2) } ; ; }
  let f :: Int -> Int; f 0 = 1; f n = n * f (n - 1) in print (f 5 :: Int)
  where {}
