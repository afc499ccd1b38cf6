{-# LANGUAGE NoImplicitPrelude #-}

-- | Bounded and Enum.
--
-- Enum's last four methods are hidden from programs. They are the twins of the four ranges (see
-- "Lab.Gen"), so a range that is consumed where it stands is a loop.
module Lab.Enum where

import Lab.Base
import Lab.Eq
import Lab.Error
import Lab.Gen
import Lab.Num
import Lab.Prim
import Lab.Show

class Bounded a where
  minBound, maxBound :: a

class Enum a where
  succ, pred :: a -> a
  toEnum :: Int -> a
  fromEnum :: a -> Int
  enumFrom :: a -> [a]
  enumFromThen :: a -> a -> [a]
  enumFromTo :: a -> a -> [a]
  enumFromThenTo :: a -> a -> a -> [a]
  enumFromGen :: a -> Gen a
  enumFromThenGen :: a -> a -> Gen a
  enumFromToGen :: a -> a -> Gen a
  enumFromThenToGen :: a -> a -> a -> Gen a
  succ x = toEnum (fromEnum x + 1)
  pred x = toEnum (fromEnum x - 1)
  enumFrom x = map toEnum (enumFrom (fromEnum x))
  enumFromThen x y = map toEnum (enumFromThen (fromEnum x) (fromEnum y))
  enumFromTo x z = map toEnum (enumFromTo (fromEnum x) (fromEnum z))
  enumFromThenTo x y z = map toEnum (enumFromThenTo (fromEnum x) (fromEnum y) (fromEnum z))
  enumFromGen x = listed (enumFrom x)
  enumFromThenGen x y = listed (enumFromThen x y)
  enumFromToGen x z = listed (enumFromTo x z)
  enumFromThenToGen x y z = listed (enumFromThenTo x y z)

-- | 'genFromList' under a name that fusion does not know, or a default would become its own twin.
{-# INLINE listed #-}
listed :: [a] -> Gen a
listed xs = genFromList xs

boundedEnumFrom :: (Enum a, Bounded a) => a -> [a]
boundedEnumFrom x = enumFromTo x maxBound

boundedEnumFromThen :: (Enum a, Bounded a) => a -> a -> [a]
boundedEnumFromThen x y = enumFromThenTo x y (if fromEnum y >= fromEnum x then maxBound else minBound)

-- | @[x ..]@ in a type whose constructors are numbered from 0 to the first argument.
enumFromUpTo :: Enum a => Int -> a -> [a]
enumFromUpTo lastTag x = enumFromTo x (toEnum lastTag)

enumFromThenUpTo :: Enum a => Int -> a -> a -> [a]
enumFromThenUpTo lastTag x y = enumFromThenTo x y (toEnum (if fromEnum y >= fromEnum x then lastTag else 0))

{-# NOINLINE badArgument #-}
badArgument :: String -> a
badArgument function = error ("Prelude.Enum." ++ function ++ ": bad argument")

-- | Every word from the first to the last, if the range is inhabited. It stops on reaching the
-- last, so the counter never overflows.
{-# INLINE countGen #-}
countGen :: Bool -> Int -> Int -> Gen Int
countGen inhabited from to = Gen (\step done start ->
  let go !i s = step i s (\s' -> if i == to then done s' else go (i + 1) s')
   in if inhabited then go from start else done start)

-- | @[from, next .. to]@ under a signed or an unsigned @<=@. Distances are unsigned, so they fit.
{-# INLINE strideGen #-}
strideGen :: (Int -> Int -> Bool) -> Int -> Int -> Int -> Gen Int
strideGen atMost from next to = Gen (\step done start ->
  let !rising = atMost from next
      !stride = next - from
      !reach = if rising then stride else negate stride
      go !i s = step i s (\s' ->
        if primWordLt (if rising then to - i else i - to) reach then done s' else go (i + stride) s')
   in if (if rising then atMost from to else atMost to from) then go from start else done start)

instance Bounded Int where
  minBound = -9223372036854775808
  maxBound = 9223372036854775807

instance Enum Int where
  succ x
    | x == maxBound = error "Prelude.Enum.succ{Int}: tried to take `succ' of maxBound"
    | otherwise = x + 1
  pred x
    | x == minBound = error "Prelude.Enum.pred{Int}: tried to take `pred' of minBound"
    | otherwise = x - 1
  toEnum n = n
  fromEnum n = n
  enumFrom x = genToList (enumFromGen x)
  enumFromThen x y = genToList (enumFromThenGen x y)
  enumFromTo x z = genToList (enumFromToGen x z)
  enumFromThenTo x y z = genToList (enumFromThenToGen x y z)
  {-# INLINE enumFromGen #-}
  {-# INLINE enumFromThenGen #-}
  {-# INLINE enumFromToGen #-}
  {-# INLINE enumFromThenToGen #-}
  enumFromGen x = countGen True x maxBound
  enumFromThenGen x y = strideGen primIntLe x y (if y >= x then maxBound else minBound)
  enumFromToGen x z = countGen (x <= z) x z
  enumFromThenToGen x y z = strideGen primIntLe x y z

{-# INLINE integerGen #-}
integerGen :: (Integer -> Bool) -> Integer -> Integer -> Gen Integer
integerGen within from stride = Gen (\step done start ->
  let go !i s = if within i then step i s (\s' -> go (i + stride) s') else done s
   in go from start)

instance Enum Integer where
  succ x = x + 1
  pred x = x - 1
  toEnum n = primIntToInteger n
  fromEnum n = primIntegerToInt n
  enumFrom x = genToList (enumFromGen x)
  enumFromThen x y = genToList (enumFromThenGen x y)
  enumFromTo x z = genToList (enumFromToGen x z)
  enumFromThenTo x y z = genToList (enumFromThenToGen x y z)
  {-# INLINE enumFromGen #-}
  {-# INLINE enumFromThenGen #-}
  {-# INLINE enumFromToGen #-}
  {-# INLINE enumFromThenToGen #-}
  enumFromGen x = integerGen (\_ -> True) x 1
  enumFromThenGen x y = integerGen (\_ -> True) x (y - x)
  enumFromToGen x z = integerGen (\i -> i <= z) x 1
  enumFromThenToGen x y z = integerGen (\i -> if y >= x then i <= z else i >= z) x (y - x)

ord :: Char -> Int
ord c = primCharToInt c

chr :: Int -> Char
chr n = if primWordLe n 0x10FFFF then primIntToChar n else badCodePoint n

{-# NOINLINE badCodePoint #-}
badCodePoint :: Int -> a
badCodePoint n = error ("Prelude.chr: bad argument: " ++ showsPrec 9 n "")

instance Bounded Char where
  minBound = '\0'
  maxBound = '\x10FFFF'

instance Enum Char where
  succ c = if c == maxBound then badArgument "Char.succ" else primIntToChar (ord c + 1)
  pred c = if c == minBound then badArgument "Char.pred" else primIntToChar (ord c - 1)
  toEnum n = chr n
  fromEnum c = ord c
  enumFrom x = genToList (enumFromGen x)
  enumFromThen x y = genToList (enumFromThenGen x y)
  enumFromTo x z = genToList (enumFromToGen x z)
  enumFromThenTo x y z = genToList (enumFromThenToGen x y z)
  {-# INLINE enumFromGen #-}
  {-# INLINE enumFromThenGen #-}
  {-# INLINE enumFromToGen #-}
  {-# INLINE enumFromThenToGen #-}
  enumFromGen x = enumFromToGen x maxBound
  enumFromThenGen x y = enumFromThenToGen x y (if y >= x then maxBound else minBound)
  enumFromToGen x z = mapGen primIntToChar (enumFromToGen (ord x) (ord z))
  enumFromThenToGen x y z = mapGen primIntToChar (enumFromThenToGen (ord x) (ord y) (ord z))

instance Bounded () where
  minBound = ()
  maxBound = ()

instance Enum () where
  succ _ = badArgument "().succ"
  pred _ = badArgument "().pred"
  toEnum n = if n == 0 then () else badArgument "().toEnum"
  fromEnum () = 0
  enumFrom x = boundedEnumFrom x
  enumFromThen x y = boundedEnumFromThen x y

instance Bounded Bool where
  minBound = False
  maxBound = True

instance Enum Bool where
  succ b = if b then badArgument "Bool.succ" else True
  pred b = if b then False else badArgument "Bool.pred"
  toEnum 0 = False
  toEnum 1 = True
  toEnum _ = badArgument "Bool.toEnum"
  fromEnum b = if b then 1 else 0
  enumFrom x = boundedEnumFrom x
  enumFromThen x y = boundedEnumFromThen x y

instance Bounded Ordering where
  minBound = LT
  maxBound = GT

instance Enum Ordering where
  succ x = if x == GT then badArgument "Ordering.succ" else toEnum (fromEnum x + 1)
  pred x = if x == LT then badArgument "Ordering.pred" else toEnum (fromEnum x - 1)
  toEnum 0 = LT
  toEnum 1 = EQ
  toEnum 2 = GT
  toEnum _ = badArgument "Ordering.toEnum"
  fromEnum LT = 0
  fromEnum EQ = 1
  fromEnum GT = 2
  enumFrom x = boundedEnumFrom x
  enumFromThen x y = boundedEnumFromThen x y
