-- Layout with tabs, which reach the next multiple of eight columns, mixed with spaces.
module Main where

collatz :: Int -> [Int]
collatz n
	| n == 1	= [1]
	| even n	= n : collatz half
	| otherwise	= n : collatz triple
  where	half   = n `div` 2
        triple = 3 * n + 1

main :: IO ()
main = do
	print (collatz 6)
        let	a = 1
		b = 2
                c = 3
    	print (a + b + c)
	case collatz 1 of
	  [_] -> putStrLn "one"
          _   -> putStrLn "many"
