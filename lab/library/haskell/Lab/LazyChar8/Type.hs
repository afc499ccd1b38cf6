-- | Both interfaces of the lazy ByteString share one type.
module Lab.LazyChar8.Type (ByteString (..)) where

import Lab.LazyBinary.Type
