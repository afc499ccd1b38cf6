-- | Mutable references.
module Data.IORef
  ( IORef, newIORef, readIORef, writeIORef, modifyIORef, modifyIORef', atomicModifyIORef, atomicModifyIORef'
  )
where

import Lab.IO
import Lab.Prim

-- | The value sits in a 'Done', so that a lazy program can read the slot without evaluating it.
newtype IORef a = IORef (Slots (Done a))

instance Eq (IORef a) where
  IORef a == IORef b = primSlotsSame a b

newIORef :: a -> IO (IORef a)
newIORef x = IO (\_ -> case primSlotsNew 1 of
  !slot -> case primSlotsWrite slot 0 (Done x) of () -> Done (IORef slot))

readIORef :: IORef a -> IO a
readIORef (IORef slot) = IO (\_ -> primSlotsRead slot 0)

writeIORef :: IORef a -> a -> IO ()
writeIORef (IORef slot) x = IO (\_ -> case primSlotsWrite slot 0 (Done x) of () -> Done ())

modifyIORef, modifyIORef' :: IORef a -> (a -> a) -> IO ()
modifyIORef ref f = readIORef ref >>= \x -> writeIORef ref (f x)
modifyIORef' ref f = readIORef ref >>= \x -> writeIORef ref $! f x

-- | There is only one thread, so every change is atomic.
atomicModifyIORef, atomicModifyIORef' :: IORef a -> (a -> (a, b)) -> IO b
atomicModifyIORef ref f = readIORef ref >>= \x -> case f x of (new, result) -> result <$ writeIORef ref new
atomicModifyIORef' ref f = atomicModifyIORef ref (\x -> case f x of pair@(!_, !_) -> pair)
