{-# LANGUAGE NoImplicitPrelude #-}

-- | Raising the built-in exceptions. None of these is inlined, so a failure costs its caller one call.
-- "Lab.Exception" lists the tags that they pass to 'primUnwind'.
module Lab.Error where

import Lab.Base
import Lab.Prim

{-# NOINLINE error #-}
error :: [Char] -> a
error message = case primUnwind 'e' message of () -> case writeMessage message of () -> primRaise ()

-- | Passes the message of an uncaught exception to the runtime.
{-# INLINE writeMessage #-}
writeMessage :: String -> ()
writeMessage message = go message
  where
    go [] = ()
    go (c : cs) = case primPutErrorChar c of () -> go cs

-- | Raises the @ArithException@ that is shown as this message.
{-# INLINE raiseArithmetic #-}
raiseArithmetic :: String -> a
raiseArithmetic message = case primUnwind 'a' message of () -> error message

errorWithoutStackTrace :: [Char] -> a
errorWithoutStackTrace message = error message

{-# NOINLINE undefined #-}
undefined :: a
undefined = error "Prelude.undefined"

{-# NOINLINE divideByZero #-}
divideByZero :: () -> a
divideByZero _ = raiseArithmetic "divide by zero"

{-# NOINLINE overflow #-}
overflow :: () -> a
overflow _ = raiseArithmetic "arithmetic overflow"

{-# NOINLINE ratioZeroDenominator #-}
ratioZeroDenominator :: () -> a
ratioZeroDenominator _ = raiseArithmetic "Ratio has zero denominator"

{-# NOINLINE emptyList #-}
emptyList :: String -> a
emptyList function = error ("Prelude." ++ function ++ ": empty list")

{-# NOINLINE emptyStructure #-}
emptyStructure :: String -> a
emptyStructure function = error (function ++ ": empty structure")
