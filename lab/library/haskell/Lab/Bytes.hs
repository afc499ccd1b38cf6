{-# LANGUAGE NoImplicitPrelude #-}

-- | Packed byte arrays, which the collector does not read.
--
-- Nothing here checks a range. An element is addressed by its offset in bytes, and need not be aligned.
-- Each function has its effect when its result is evaluated, as 'primSlotsWrite' does.
module Lab.Bytes where

import Lab.Num
import Lab.Prim

newtype Bytes = Bytes (Slots ())

-- | A zeroed array of a length that is not negative.
{-# INLINE newBytes #-}
newBytes :: Int -> Bytes
newBytes count = Bytes (primBytesNew count)

{-# INLINE bytesLength #-}
bytesLength :: Bytes -> Int
bytesLength (Bytes bytes) = primBytesLength bytes

{-# INLINE readWord8 #-}
readWord8 :: Bytes -> Int -> Int
readWord8 (Bytes bytes) offset = primBytesRead8 bytes offset

{-# INLINE readWord16 #-}
readWord16 :: Bytes -> Int -> Int
readWord16 (Bytes bytes) offset = primBytesRead16 bytes offset

{-# INLINE readWord32 #-}
readWord32 :: Bytes -> Int -> Int
readWord32 (Bytes bytes) offset = primBytesRead32 bytes offset

{-# INLINE readWord64 #-}
readWord64 :: Bytes -> Int -> Int
readWord64 (Bytes bytes) offset = primBytesRead64 bytes offset

{-# INLINE readInt8 #-}
readInt8 :: Bytes -> Int -> Int
readInt8 bytes offset = extendSign 8 (readWord8 bytes offset)

{-# INLINE readInt16 #-}
readInt16 :: Bytes -> Int -> Int
readInt16 bytes offset = extendSign 16 (readWord16 bytes offset)

{-# INLINE readInt32 #-}
readInt32 :: Bytes -> Int -> Int
readInt32 bytes offset = extendSign 32 (readWord32 bytes offset)

{-# INLINE extendSign #-}
extendSign :: Int -> Int -> Int
extendSign bits n = primIntShiftRight (primIntShiftLeft n (64 - bits)) (64 - bits)

{-# INLINE readDouble #-}
readDouble :: Bytes -> Int -> Double
readDouble bytes offset = primDoubleFromBits (readWord64 bytes offset)

{-# INLINE readFloat #-}
readFloat :: Bytes -> Int -> Float
readFloat bytes offset = primFloatFromBits (readWord32 bytes offset)

-- | A write keeps the low bits, so it serves signed elements too.
{-# INLINE writeWord8 #-}
writeWord8 :: Bytes -> Int -> Int -> ()
writeWord8 (Bytes bytes) offset n = primBytesWrite8 bytes offset n

{-# INLINE writeWord16 #-}
writeWord16 :: Bytes -> Int -> Int -> ()
writeWord16 (Bytes bytes) offset n = primBytesWrite16 bytes offset n

{-# INLINE writeWord32 #-}
writeWord32 :: Bytes -> Int -> Int -> ()
writeWord32 (Bytes bytes) offset n = primBytesWrite32 bytes offset n

{-# INLINE writeWord64 #-}
writeWord64 :: Bytes -> Int -> Int -> ()
writeWord64 (Bytes bytes) offset n = primBytesWrite64 bytes offset n

{-# INLINE writeDouble #-}
writeDouble :: Bytes -> Int -> Double -> ()
writeDouble bytes offset x = writeWord64 bytes offset (primDoubleToBits x)

{-# INLINE writeFloat #-}
writeFloat :: Bytes -> Int -> Float -> ()
writeFloat bytes offset x = writeWord32 bytes offset (primFloatToBits x)

-- | The ranges may overlap.
{-# INLINE copyBytes #-}
copyBytes :: Bytes -> Int -> Bytes -> Int -> Int -> ()
copyBytes (Bytes source) sourceOffset (Bytes target) targetOffset count =
  primBytesCopy source sourceOffset target targetOffset count

-- | Compares unsigned bytes in order, and gives -1, 0 or 1.
{-# INLINE compareBytes #-}
compareBytes :: Bytes -> Int -> Bytes -> Int -> Int -> Int
compareBytes (Bytes a) aOffset (Bytes b) bOffset count = primBytesCompare a aOffset b bOffset count

{-# INLINE fillBytes #-}
fillBytes :: Bytes -> Int -> Int -> Int -> ()
fillBytes (Bytes bytes) offset count byte = primBytesFill bytes offset count byte

-- | The offset in the array of the first such byte in the range, or -1.
{-# INLINE findByte #-}
findByte :: Bytes -> Int -> Int -> Int -> Int
findByte (Bytes bytes) offset count byte = primBytesFind bytes offset count byte
