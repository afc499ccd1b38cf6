{-# LANGUAGE NoImplicitPrelude #-}

-- | The compiler's primitives. `lab/core/src/prim.rs` says what each expects of its caller.
module Lab.Prim where

foreign import prim "IntAdd" primIntAdd :: Int -> Int -> Int
foreign import prim "IntSub" primIntSub :: Int -> Int -> Int
foreign import prim "IntMul" primIntMul :: Int -> Int -> Int
foreign import prim "IntAnd" primIntAnd :: Int -> Int -> Int
foreign import prim "IntOr" primIntOr :: Int -> Int -> Int
foreign import prim "IntXor" primIntXor :: Int -> Int -> Int
foreign import prim "IntShiftLeft" primIntShiftLeft :: Int -> Int -> Int
foreign import prim "IntShiftRight" primIntShiftRight :: Int -> Int -> Int
foreign import prim "WordShiftRight" primWordShiftRight :: Int -> Int -> Int
foreign import prim "IntQuot" primIntQuot :: Int -> Int -> Int
foreign import prim "IntRem" primIntRem :: Int -> Int -> Int
foreign import prim "WordQuot" primWordQuot :: Int -> Int -> Int
foreign import prim "WordRem" primWordRem :: Int -> Int -> Int
foreign import prim "IntPopCount" primIntPopCount :: Int -> Int
foreign import prim "IntLeadingZeros" primIntLeadingZeros :: Int -> Int
foreign import prim "IntTrailingZeros" primIntTrailingZeros :: Int -> Int
foreign import prim "IntEq" primIntEq :: Int -> Int -> Bool
foreign import prim "IntLt" primIntLt :: Int -> Int -> Bool
foreign import prim "IntLe" primIntLe :: Int -> Int -> Bool
foreign import prim "WordLt" primWordLt :: Int -> Int -> Bool
foreign import prim "WordLe" primWordLe :: Int -> Int -> Bool

foreign import prim "CharToInt" primCharToInt :: Char -> Int

foreign import prim "IntToChar" primIntToChar :: Int -> Char

foreign import prim "CharCategory" primCharCategory :: Char -> Int
foreign import prim "CharToUpper" primCharToUpper :: Char -> Char
foreign import prim "CharToLower" primCharToLower :: Char -> Char
foreign import prim "CharToTitle" primCharToTitle :: Char -> Char

foreign import prim "IntegerAdd" primIntegerAdd :: Integer -> Integer -> Integer
foreign import prim "IntegerSub" primIntegerSub :: Integer -> Integer -> Integer
foreign import prim "IntegerMul" primIntegerMul :: Integer -> Integer -> Integer
foreign import prim "IntegerQuot" primIntegerQuot :: Integer -> Integer -> Integer
foreign import prim "IntegerRem" primIntegerRem :: Integer -> Integer -> Integer
foreign import prim "IntegerDiv" primIntegerDiv :: Integer -> Integer -> Integer
foreign import prim "IntegerMod" primIntegerMod :: Integer -> Integer -> Integer
foreign import prim "IntegerGcd" primIntegerGcd :: Integer -> Integer -> Integer
foreign import prim "IntegerAnd" primIntegerAnd :: Integer -> Integer -> Integer
foreign import prim "IntegerOr" primIntegerOr :: Integer -> Integer -> Integer
foreign import prim "IntegerXor" primIntegerXor :: Integer -> Integer -> Integer
foreign import prim "IntegerShiftLeft" primIntegerShiftLeft :: Integer -> Int -> Integer
foreign import prim "IntegerShiftRight" primIntegerShiftRight :: Integer -> Int -> Integer
foreign import prim "IntegerEq" primIntegerEq :: Integer -> Integer -> Bool
foreign import prim "IntegerLt" primIntegerLt :: Integer -> Integer -> Bool
foreign import prim "IntegerLe" primIntegerLe :: Integer -> Integer -> Bool

foreign import prim "IntToInteger" primIntToInteger :: Int -> Integer
foreign import prim "WordToInteger" primWordToInteger :: Int -> Integer

foreign import prim "IntegerToInt" primIntegerToInt :: Integer -> Int
foreign import prim "IntegerPopCount" primIntegerPopCount :: Integer -> Int
foreign import prim "IntegerBitLength" primIntegerBitLength :: Integer -> Int

foreign import prim "DoubleAdd" primDoubleAdd :: Double -> Double -> Double
foreign import prim "DoubleSub" primDoubleSub :: Double -> Double -> Double
foreign import prim "DoubleMul" primDoubleMul :: Double -> Double -> Double
foreign import prim "DoubleDiv" primDoubleDiv :: Double -> Double -> Double
foreign import prim "DoubleNegate" primDoubleNegate :: Double -> Double
foreign import prim "DoubleAbs" primDoubleAbs :: Double -> Double
foreign import prim "DoubleSqrt" primDoubleSqrt :: Double -> Double
foreign import prim "DoubleFloor" primDoubleFloor :: Double -> Double
foreign import prim "DoubleCeiling" primDoubleCeiling :: Double -> Double
foreign import prim "DoubleRoundEven" primDoubleRoundEven :: Double -> Double
foreign import prim "DoubleTruncate" primDoubleTruncate :: Double -> Double
foreign import prim "DoubleExp" primDoubleExp :: Double -> Double
foreign import prim "DoubleLog" primDoubleLog :: Double -> Double
foreign import prim "DoubleSin" primDoubleSin :: Double -> Double
foreign import prim "DoubleCos" primDoubleCos :: Double -> Double
foreign import prim "DoubleTan" primDoubleTan :: Double -> Double
foreign import prim "DoubleAsin" primDoubleAsin :: Double -> Double
foreign import prim "DoubleAcos" primDoubleAcos :: Double -> Double
foreign import prim "DoubleAtan" primDoubleAtan :: Double -> Double
foreign import prim "DoubleSinh" primDoubleSinh :: Double -> Double
foreign import prim "DoubleCosh" primDoubleCosh :: Double -> Double
foreign import prim "DoubleTanh" primDoubleTanh :: Double -> Double
foreign import prim "DoubleAsinh" primDoubleAsinh :: Double -> Double
foreign import prim "DoubleAcosh" primDoubleAcosh :: Double -> Double
foreign import prim "DoubleAtanh" primDoubleAtanh :: Double -> Double
foreign import prim "DoublePow" primDoublePow :: Double -> Double -> Double
foreign import prim "DoubleEq" primDoubleEq :: Double -> Double -> Bool
foreign import prim "DoubleLt" primDoubleLt :: Double -> Double -> Bool
foreign import prim "DoubleLe" primDoubleLe :: Double -> Double -> Bool

foreign import prim "IntToDouble" primIntToDouble :: Int -> Double

foreign import prim "DoubleFromBits" primDoubleFromBits :: Int -> Double
foreign import prim "DoubleToBits" primDoubleToBits :: Double -> Int
foreign import prim "DoubleToInteger" primDoubleToInteger :: Double -> Integer

foreign import prim "IntegerToDouble" primIntegerToDouble :: Integer -> Double
foreign import prim "RationalToDouble" primRationalToDouble :: Integer -> Integer -> Double

foreign import prim "FloatAdd" primFloatAdd :: Float -> Float -> Float
foreign import prim "FloatSub" primFloatSub :: Float -> Float -> Float
foreign import prim "FloatMul" primFloatMul :: Float -> Float -> Float
foreign import prim "FloatDiv" primFloatDiv :: Float -> Float -> Float
foreign import prim "FloatNegate" primFloatNegate :: Float -> Float
foreign import prim "FloatAbs" primFloatAbs :: Float -> Float
foreign import prim "FloatSqrt" primFloatSqrt :: Float -> Float
foreign import prim "FloatExp" primFloatExp :: Float -> Float
foreign import prim "FloatLog" primFloatLog :: Float -> Float
foreign import prim "FloatSin" primFloatSin :: Float -> Float
foreign import prim "FloatCos" primFloatCos :: Float -> Float
foreign import prim "FloatTan" primFloatTan :: Float -> Float
foreign import prim "FloatAsin" primFloatAsin :: Float -> Float
foreign import prim "FloatAcos" primFloatAcos :: Float -> Float
foreign import prim "FloatAtan" primFloatAtan :: Float -> Float
foreign import prim "FloatSinh" primFloatSinh :: Float -> Float
foreign import prim "FloatCosh" primFloatCosh :: Float -> Float
foreign import prim "FloatTanh" primFloatTanh :: Float -> Float
foreign import prim "FloatAsinh" primFloatAsinh :: Float -> Float
foreign import prim "FloatAcosh" primFloatAcosh :: Float -> Float
foreign import prim "FloatAtanh" primFloatAtanh :: Float -> Float
foreign import prim "FloatPow" primFloatPow :: Float -> Float -> Float
foreign import prim "FloatEq" primFloatEq :: Float -> Float -> Bool
foreign import prim "FloatLt" primFloatLt :: Float -> Float -> Bool
foreign import prim "FloatLe" primFloatLe :: Float -> Float -> Bool
foreign import prim "FloatFromBits" primFloatFromBits :: Int -> Float
foreign import prim "FloatToBits" primFloatToBits :: Float -> Int
foreign import prim "FloatToDouble" primFloatToDouble :: Float -> Double

foreign import prim "DoubleToFloat" primDoubleToFloat :: Double -> Float
foreign import prim "IntegerToFloat" primIntegerToFloat :: Integer -> Float
foreign import prim "RationalToFloat" primRationalToFloat :: Integer -> Integer -> Float

foreign import prim "SlotsNew" primSlotsNew :: Int -> Slots a
foreign import prim "SlotsCopy" primSlotsCopy :: Slots a -> Slots a
foreign import prim "SlotsWrite" primSlotsWrite :: Slots a -> Int -> a -> ()
foreign import prim "SlotsRead" primSlotsRead :: Slots a -> Int -> a
foreign import prim "SlotsSame" primSlotsSame :: Slots a -> Slots a -> Bool

foreign import prim "ListStart" primListStart :: () -> [a]
foreign import prim "ListOpen" primListOpen :: a -> [a]
foreign import prim "ListClose" primListClose :: [a] -> [a] -> ()
foreign import prim "ListRest" primListRest :: [a] -> [a]

foreign import prim "BytesNew" primBytesNew :: Int -> Slots a
foreign import prim "BytesLength" primBytesLength :: Slots a -> Int
foreign import prim "BytesRead8" primBytesRead8 :: Slots a -> Int -> Int
foreign import prim "BytesRead16" primBytesRead16 :: Slots a -> Int -> Int
foreign import prim "BytesRead32" primBytesRead32 :: Slots a -> Int -> Int
foreign import prim "BytesRead64" primBytesRead64 :: Slots a -> Int -> Int
foreign import prim "BytesWrite8" primBytesWrite8 :: Slots a -> Int -> Int -> ()
foreign import prim "BytesWrite16" primBytesWrite16 :: Slots a -> Int -> Int -> ()
foreign import prim "BytesWrite32" primBytesWrite32 :: Slots a -> Int -> Int -> ()
foreign import prim "BytesWrite64" primBytesWrite64 :: Slots a -> Int -> Int -> ()
foreign import prim "BytesCopy" primBytesCopy :: Slots a -> Int -> Slots a -> Int -> Int -> ()
foreign import prim "BytesCompare" primBytesCompare :: Slots a -> Int -> Slots a -> Int -> Int -> Int
foreign import prim "BytesFill" primBytesFill :: Slots a -> Int -> Int -> Int -> ()
foreign import prim "BytesFind" primBytesFind :: Slots a -> Int -> Int -> Int -> Int

foreign import prim "PutChar" primPutChar :: Char -> ()
foreign import prim "PutErrorChar" primPutErrorChar :: Char -> ()
foreign import prim "PushPathChar" primPushPathChar :: Char -> ()
foreign import prim "Raise" primRaise :: () -> a
foreign import prim "RaiseInOrder" primRaiseInOrder :: () -> a
foreign import prim "Exit" primExit :: Int -> a
foreign import prim "Try" primTry :: a -> Char
foreign import prim "TryResult" primTryResult :: () -> a
foreign import prim "Unwind" primUnwind :: Char -> a -> ()
foreign import prim "FailThunks" primFailThunks :: a -> ()

foreign import prim "OpenFile" primOpenFile :: Int -> Int
foreign import prim "HandleGetBuffering" primHandleGetBuffering :: Int -> Int
foreign import prim "HandleProperties" primHandleProperties :: Int -> Int
foreign import prim "HandleGetSize" primHandleGetSize :: Int -> Int
foreign import prim "HandleContentsChar" primHandleContentsChar :: Int -> Int
foreign import prim "HandleClose" primHandleClose :: Int -> ()
foreign import prim "HandleCloseOnUnwind" primHandleCloseOnUnwind :: Int -> ()
foreign import prim "HandleFlush" primHandleFlush :: Int -> ()
foreign import prim "HandleSemiClose" primHandleSemiClose :: Int -> ()
foreign import prim "HandleGetLine" primHandleGetLine :: Int -> ()
foreign import prim "HandleName" primHandleName :: Int -> ()
foreign import prim "HandlePutChar" primHandlePutChar :: Int -> Char -> ()
foreign import prim "HandleGetChar" primHandleGetChar :: Int -> Char
foreign import prim "HandlePeekChar" primHandlePeekChar :: Int -> Char
foreign import prim "HandleIsAtEnd" primHandleIsAtEnd :: Int -> Bool
foreign import prim "HandleWaitForInput" primHandleWaitForInput :: Int -> Int -> Bool
foreign import prim "HandleSetBuffering" primHandleSetBuffering :: Int -> Int -> ()
foreign import prim "HandleSetSize" primHandleSetSize :: Int -> Int -> ()
foreign import prim "HandleSetBinary" primHandleSetBinary :: Int -> Bool -> ()
foreign import prim "HandleSetEcho" primHandleSetEcho :: Int -> Bool -> ()
foreign import prim "HandleSeek" primHandleSeek :: Int -> Int -> Int -> Int
foreign import prim "HandlePutBytes" primHandlePutBytes :: Int -> Slots a -> Int -> Int -> ()
foreign import prim "HandleGetBytes" primHandleGetBytes :: Int -> Slots a -> Int -> Int -> Int
foreign import prim "HandleGetLineBytes" primHandleGetLineBytes :: Int -> Slots a
foreign import prim "HandleContentsBytes" primHandleContentsBytes :: Int -> Slots a

foreign import prim "LoadCommandLine" primLoadCommandLine :: () -> Int
foreign import prim "LoadEnvironment" primLoadEnvironment :: () -> Int
foreign import prim "CpuTime" primCpuTime :: () -> Int
foreign import prim "ResultLength" primResultLength :: Int -> Int
foreign import prim "ResultChar" primResultChar :: Int -> Int -> Char
foreign import prim "Collect" primCollect :: () -> ()
