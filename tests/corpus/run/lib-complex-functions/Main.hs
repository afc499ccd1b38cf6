-- Elementary functions of a complex number.
module Main where

import Data.Complex

main :: IO ()
main = do
  let z = 0.3 :+ (-1.7) :: Complex Double
  print (map ($ z) [sqrt, exp, log, sin, cos, recip, signum, (** z), sinh, cosh])
  print (map ($ z) [tan, tanh, asin, acos, atan, asinh, acosh, atanh])
