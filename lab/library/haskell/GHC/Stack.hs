{-# LANGUAGE ConstraintKinds #-}

-- | Call stacks. The lab records none, so the constraint costs nothing and every stack is empty.
module GHC.Stack (HasCallStack, CallStack, callStack, emptyCallStack, prettyCallStack, withFrozenCallStack) where

import Data.Kind

type HasCallStack = (() :: Constraint)

data CallStack = EmptyCallStack

instance Show CallStack where
  show _ = "[]"

callStack, emptyCallStack :: CallStack
callStack = EmptyCallStack
emptyCallStack = EmptyCallStack

prettyCallStack :: CallStack -> String
prettyCallStack _ = ""

{-# BRANCH withFrozenCallStack #-}
withFrozenCallStack :: a -> a
withFrozenCallStack x = x
