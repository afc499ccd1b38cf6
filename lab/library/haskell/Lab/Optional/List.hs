-- | Recent additions to "Data.List", which older programs define for themselves.
module Lab.Optional.List (singleton, unsnoc, (!?)) where

infixl 9 !?

singleton :: a -> [a]
singleton x = [x]

unsnoc :: [a] -> Maybe ([a], a)
unsnoc [] = Nothing
unsnoc list = Just (init list, last list)

(!?) :: [a] -> Int -> Maybe a
list !? index
  | index >= 0, x : _ <- drop index list = Just x
  | otherwise = Nothing
