-- | The types that unboxed arrays and vectors hold, each at its own size.
module Lab.Unbox (Unbox (..), Size (..), newElements) where

import Data.Complex
import Data.Int
import Data.Word
import Lab.Bytes
import Lab.Prim

-- | In bytes.
newtype Size a = Size Int

class Unbox a where
  elementSize :: Size a

  -- | At an offset in bytes.
  peekAt :: Bytes -> Int -> a
  pokeAt :: Bytes -> Int -> a -> ()

  -- | At an index. They are methods so that an access through a dictionary is one call.
  readElement :: Bytes -> Int -> a
  writeElement :: Bytes -> Int -> a -> ()
  {-# INLINE readElement #-}
  {-# INLINE writeElement #-}
  readElement bytes index = case elementSize :: Size a of Size size -> peekAt bytes (size * index)
  writeElement bytes index x = case elementSize :: Size a of Size size -> pokeAt bytes (size * index) x

-- | Zeroed storage for @count@ elements.
{-# INLINE newElements #-}
newElements :: Size a -> Int -> Bytes
newElements (Size size) count = if primWordLt count 0x1000000000000 then newBytes (size * count) else invalidLength count

{-# NOINLINE invalidLength #-}
invalidLength :: Int -> a
invalidLength count = error ("invalid length for an unboxed array: " ++ show count)

instance Unbox Bool where
  elementSize = Size 1
  peekAt bytes offset = readWord8 bytes offset /= 0
  pokeAt bytes offset x = writeWord8 bytes offset (fromEnum x)

instance Unbox Char where
  elementSize = Size 4
  peekAt bytes offset = primIntToChar (readWord32 bytes offset)
  pokeAt bytes offset x = writeWord32 bytes offset (primCharToInt x)

instance Unbox Double where
  elementSize = Size 8
  peekAt bytes offset = readDouble bytes offset
  pokeAt bytes offset x = writeDouble bytes offset x

instance Unbox Float where
  elementSize = Size 4
  peekAt bytes offset = readFloat bytes offset
  pokeAt bytes offset x = writeFloat bytes offset x

instance Unbox Int where
  elementSize = Size 8
  peekAt bytes offset = readWord64 bytes offset
  pokeAt bytes offset x = writeWord64 bytes offset x

instance Unbox Word where
  elementSize = Size 8
  peekAt bytes offset = fromIntegral (readWord64 bytes offset)
  pokeAt bytes offset x = writeWord64 bytes offset (fromIntegral x)

instance Unbox Int8 where
  elementSize = Size 1
  peekAt bytes offset = fromIntegral (readWord8 bytes offset)
  pokeAt bytes offset x = writeWord8 bytes offset (fromIntegral x)

instance Unbox Int16 where
  elementSize = Size 2
  peekAt bytes offset = fromIntegral (readWord16 bytes offset)
  pokeAt bytes offset x = writeWord16 bytes offset (fromIntegral x)

instance Unbox Int32 where
  elementSize = Size 4
  peekAt bytes offset = fromIntegral (readWord32 bytes offset)
  pokeAt bytes offset x = writeWord32 bytes offset (fromIntegral x)

instance Unbox Int64 where
  elementSize = Size 8
  peekAt bytes offset = fromIntegral (readWord64 bytes offset)
  pokeAt bytes offset x = writeWord64 bytes offset (fromIntegral x)

instance Unbox Word8 where
  elementSize = Size 1
  peekAt bytes offset = fromIntegral (readWord8 bytes offset)
  pokeAt bytes offset x = writeWord8 bytes offset (fromIntegral x)

instance Unbox Word16 where
  elementSize = Size 2
  peekAt bytes offset = fromIntegral (readWord16 bytes offset)
  pokeAt bytes offset x = writeWord16 bytes offset (fromIntegral x)

instance Unbox Word32 where
  elementSize = Size 4
  peekAt bytes offset = fromIntegral (readWord32 bytes offset)
  pokeAt bytes offset x = writeWord32 bytes offset (fromIntegral x)

instance Unbox Word64 where
  elementSize = Size 8
  peekAt bytes offset = fromIntegral (readWord64 bytes offset)
  pokeAt bytes offset x = writeWord64 bytes offset (fromIntegral x)

instance Unbox () where
  elementSize = Size 0
  peekAt _ _ = ()
  pokeAt _ _ () = ()

-- The components of a tuple are adjacent.
instance (Unbox a, Unbox b) => Unbox (a, b) where
  {-# INLINE elementSize #-}
  {-# INLINE peekAt #-}
  {-# INLINE pokeAt #-}
  elementSize = case (elementSize :: Size a, elementSize :: Size b) of (Size m, Size n) -> Size (m + n)
  peekAt bytes offset = case elementSize :: Size a of
    Size size -> let !x = peekAt bytes offset; !y = peekAt bytes (offset + size) in (x, y)
  pokeAt bytes offset (x, y) = case elementSize :: Size a of
    Size size -> case pokeAt bytes offset x of () -> pokeAt bytes (offset + size) y

instance (Unbox a, Unbox b, Unbox c) => Unbox (a, b, c) where
  {-# INLINE elementSize #-}
  {-# INLINE peekAt #-}
  {-# INLINE pokeAt #-}
  elementSize = case elementSize :: Size (a, (b, c)) of Size size -> Size size
  peekAt bytes offset = case peekAt bytes offset of (x, (y, z)) -> (x, y, z)
  pokeAt bytes offset (x, y, z) = pokeAt bytes offset (x, (y, z))

instance (Unbox a, Unbox b, Unbox c, Unbox d) => Unbox (a, b, c, d) where
  {-# INLINE elementSize #-}
  {-# INLINE peekAt #-}
  {-# INLINE pokeAt #-}
  elementSize = case elementSize :: Size (a, (b, c, d)) of Size size -> Size size
  peekAt bytes offset = case peekAt bytes offset of (w, (x, y, z)) -> (w, x, y, z)
  pokeAt bytes offset (w, x, y, z) = pokeAt bytes offset (w, (x, y, z))

instance Unbox a => Unbox (Complex a) where
  {-# INLINE elementSize #-}
  {-# INLINE peekAt #-}
  {-# INLINE pokeAt #-}
  elementSize = case elementSize :: Size a of Size size -> Size (2 * size)
  peekAt bytes offset = case peekAt bytes offset of (x, y) -> x :+ y
  pokeAt bytes offset (x :+ y) = pokeAt bytes offset (x, y)
