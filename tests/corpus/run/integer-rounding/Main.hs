-- fromInteger rounds to nearest, as it does since GHC 9.2.
{-# NOINLINE convert #-}
convert :: Integer -> (Double, Float)
convert n = (fromInteger n, fromInteger n)

main :: IO ()
main =
  mapM_ (print . convert) $
    concatMap (\n -> [n, negate n]) $
      [2 ^ 63 + 1025, 2 ^ 64 - 1, 2 ^ 200 + 2 ^ 147, 2 ^ 200 + 2 ^ 147 + 1, 2 ^ 100 + 2 ^ 76 + 1, 2 ^ 60 + 2 ^ 36 + 1, 2 ^ 1024 - 1]
