{-# LANGUAGE FlexibleContexts, FlexibleInstances, MultiParamTypeClasses, TypeFamilies #-}
{-# LANGUAGE UndecidableInstances, UndecidableSuperClasses #-}
-- Dictionaries that contain themselves: through a superclass that is larger than its class, and
-- through a type family in a context.
class Provide a where provide :: a

class Provide (wrap a) => Walk wrap a

class Walk Maybe a => Start a where start :: a

instance Start a => Provide (Maybe a) where provide = Just start

instance Provide (wrap Char) => Walk wrap Char

instance Start Char where start = 's'

again :: Start a => a -> Maybe a
again _ = provide

type family Unfold a
type instance Unfold Int = Maybe (Int, ())

class Depth a where depth :: a -> Int

instance Depth a => Depth (Maybe a) where depth = maybe 0 depth

instance Depth (Unfold a) => Depth (a, b) where depth _ = 1

main :: IO ()
main = print (again 'x', depth (Just (1 :: Int, ())))
