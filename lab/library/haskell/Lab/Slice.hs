-- | Ranges of byte arrays, and buffers that fill them: the storage of Text and ByteString.
module Lab.Slice where

import Lab.Bytes
import Lab.Foldable
import Lab.Gen

-- | The array, an offset and a byte count.
data Slice = Slice !Bytes !Int !Int

byteCount :: Slice -> Int
byteCount (Slice _ _ count) = count

wholeSlice :: Bytes -> Slice
wholeSlice bytes = Slice bytes 0 (bytesLength bytes)

-- | The count must be in range.
takeBytes, dropBytes :: Int -> Slice -> Slice
takeBytes n (Slice bytes start _) = Slice bytes start n
dropBytes n (Slice bytes start count) = Slice bytes (start + n) (count - n)

-- | A new slice, which the function writes.
{-# INLINE createSlice #-}
createSlice :: Int -> (Bytes -> ()) -> Slice
createSlice count initialize = case newBytes count of !bytes -> case initialize bytes of () -> Slice bytes 0 count

copyInto :: Slice -> Bytes -> Int -> ()
copyInto (Slice source start count) target offset = copyBytes source start target offset count

copySlice :: Slice -> Slice
copySlice slice = createSlice (byteCount slice) (\bytes -> copyInto slice bytes 0)

-- | Orders the first bytes of two slices, as many as the shorter has.
compareCommon :: Slice -> Slice -> Ordering
compareCommon (Slice a i m) (Slice b j n) = compare (compareBytes a i b j (min m n)) 0

hasPrefix, hasSuffix :: Slice -> Slice -> Bool
hasPrefix prefix slice = byteCount prefix <= byteCount slice && compareCommon prefix slice == EQ
hasSuffix suffix slice = extra >= 0 && suffix == dropBytes extra slice
  where
    extra = byteCount slice - byteCount suffix

-- | The offset in @haystack@ of the first occurrence of @needle@, or -1.
findSlice :: Slice -> Slice -> Int
findSlice (Slice needle needleStart needleCount) (Slice haystack start count)
  | needleCount == 0 = 0
  | otherwise = go start
  where
    limit = start + count - needleCount + 1
    go !from
      | from >= limit = -1
      | otherwise = case findByte haystack from (limit - from) (readWord8 needle needleStart) of
          found
            | found < 0 -> -1
            | compareBytes haystack found needle needleStart needleCount == 0 -> found - start
            | otherwise -> go (found + 1)

instance Eq Slice where
  a == b = byteCount a == byteCount b && compareCommon a b == EQ

instance Ord Slice where
  compare a b = case compareCommon a b of
    EQ -> compare (byteCount a) (byteCount b)
    unequal -> unequal

instance Semigroup Slice where
  a <> b = mconcat [a, b]

instance Monoid Slice where
  mempty = wholeSlice (newBytes 0)
  mconcat slices = case filter ((> 0) . byteCount) slices of
    [only] -> only
    parts -> createSlice (sum (map byteCount parts)) (\bytes -> copyParts bytes 0 parts)
    where
      copyParts _ !_ [] = ()
      copyParts bytes offset (part : rest) =
        case copyInto part bytes offset of () -> copyParts bytes (offset + byteCount part) rest

-- | Orders the concatenations of two lists of non-empty slices.
compareChunks :: [Slice] -> [Slice] -> Ordering
compareChunks (a : as) (b : bs) = case compareCommon a b of
  EQ -> compareChunks (remainder a as) (remainder b bs)
  unequal -> unequal
  where
    common = min (byteCount a) (byteCount b)
    remainder chunk rest = if byteCount chunk > common then dropBytes common chunk : rest else rest
compareChunks as bs = compare (null bs) (null as)

-- | An array, and how many of its bytes are written. Each buffer is extended at most once.
data Buffer = Buffer !Bytes !Int

-- | Writes elements into one array, which starts at a given capacity and doubles when it is full.
{-# INLINE collectSlice #-}
collectSlice :: (a -> Int) -> (Bytes -> Int -> a -> ()) -> Int -> Gen a -> Slice
collectSlice measure write capacity gen = runGen gen append finish $! Buffer (newBytes (max 0 capacity)) 0
  where
    append x (Buffer old used) next =
      let !end = used + measure x
          !bytes = if end <= bytesLength old then old else growBytes end old
       in case write bytes used x of () -> next $! Buffer bytes end
    finish (Buffer bytes used) = Slice bytes 0 used

-- | A copy of at least @minimumLength@ bytes, and at least twice as long.
{-# NOINLINE growBytes #-}
growBytes :: Int -> Bytes -> Bytes
growBytes minimumLength old = case newBytes (max minimumLength (2 * bytesLength old)) of
  !bytes -> case copyBytes old 0 bytes 0 (bytesLength old) of () -> bytes

-- | Writes to a buffer and then continues. A full buffer becomes a chunk of the lazy result.
newtype Writer = Writer ((Buffer -> [Slice]) -> Buffer -> [Slice])

instance Semigroup Writer where
  {-# INLINE (<>) #-}
  first <> second = Writer (\next buffer -> runWriter first (\rest -> runWriter second next rest) buffer)

instance Monoid Writer where
  {-# INLINE mempty #-}
  mempty = Writer (\next buffer -> next buffer)

{-# INLINE runWriter #-}
runWriter :: Writer -> (Buffer -> [Slice]) -> Buffer -> [Slice]
runWriter (Writer write) next buffer = write next buffer

listChunks :: Writer -> [Slice]
listChunks writer = runWriter writer (\buffer -> flushBuffer buffer []) $! Buffer (newBytes 32) 0

{-# INLINE flushBuffer #-}
flushBuffer :: Buffer -> [Slice] -> [Slice]
flushBuffer (Buffer bytes used) rest = if used == 0 then rest else Slice bytes 0 used : rest

-- | The function writes @count@ bytes at an offset. Buffers double in size up to 32 KiB.
{-# INLINE writeBytes #-}
writeBytes :: Int -> (Bytes -> Int -> ()) -> Writer
writeBytes count write = Writer (\next buffer@(Buffer bytes used) ->
  let continueIn !target offset = case write target offset of () -> next $! Buffer target (offset + count)
   in if used + count <= bytesLength bytes
        then continueIn bytes used
        else flushBuffer buffer (continueIn (newBytes (max count (min 32768 (2 * bytesLength bytes)))) 0))

writeSlice :: Slice -> Writer
writeSlice slice = writeBytes (byteCount slice) (copyInto slice)

{-# INLINE writeElements #-}
writeElements :: (a -> Int) -> (Bytes -> Int -> a -> ()) -> Gen a -> Writer
writeElements measure write gen = Writer (\done start ->
  runGen gen (\x buffer next -> runWriter (writeBytes (measure x) (\bytes offset -> write bytes offset x)) next buffer) done start)
