-- | Running actions from pure code.
module System.IO.Unsafe (unsafePerformIO, unsafeDupablePerformIO, unsafeInterleaveIO) where

import Lab.IO (Done (..), IO (..), unsafePerformIO)

unsafeDupablePerformIO :: IO a -> a
unsafeDupablePerformIO action = unsafePerformIO action

-- | Under lazy evaluation the action runs when its result is needed; under strict, at once.
{-# NOINLINE unsafeInterleaveIO #-}
unsafeInterleaveIO :: IO a -> IO a
unsafeInterleaveIO action = IO (\_ -> Done (unsafePerformIO action))
