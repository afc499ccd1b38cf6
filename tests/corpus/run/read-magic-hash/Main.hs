{-# LANGUAGE MagicHash #-}
data Word# = Empty# | Full# {bits# :: Int, (##) :: Bool} deriving (Read, Show)

main :: IO ()
main = print (read "[Empty#, Full# {bits# = 3, (##) = True}]" :: [Word#])
