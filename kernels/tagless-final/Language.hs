module Language (Language (..), collatz) where

class Language repr where
  int :: Int -> repr Int
  add, times, over, modulo :: repr Int -> repr Int -> repr Int
  equal :: repr Int -> repr Int -> repr Bool
  choose :: repr Bool -> repr a -> repr a -> repr a

  -- | The one variable of a program.
  input :: repr Int

-- | One step of the Collatz sequence.
collatz :: Language repr => repr Int
collatz =
  choose
    (equal (input `modulo` int 2) (int 0))
    (input `over` int 2)
    ((int 3 `times` input) `add` int 1)
