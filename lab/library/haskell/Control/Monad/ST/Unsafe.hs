-- | Conversions between local mutation and IO that the types do not make safe.
module Control.Monad.ST.Unsafe (unsafeIOToST, unsafeSTToIO, unsafeInterleaveST) where

import Lab.ST
import System.IO.Unsafe

unsafeIOToST :: IO a -> ST s a
unsafeIOToST action = ST action

unsafeSTToIO :: ST s a -> IO a
unsafeSTToIO (ST action) = action

unsafeInterleaveST :: ST s a -> ST s a
unsafeInterleaveST (ST action) = ST (unsafeInterleaveIO action)
