{-# LANGUAGE DefaultSignatures, TypeFamilies #-}

-- | Evaluating a value completely.
module Control.DeepSeq (NFData (..), deepseq, force, ($!!), (<$!!>), rwhnf) where

import Data.Array
import Data.Complex
import Data.Foldable (foldl')
import Data.Functor.Identity
import Data.Int
import Data.IntMap (IntMap)
import Data.IntSet (IntSet)
import Data.List.NonEmpty (NonEmpty)
import Data.Map (Map, foldlWithKey')
import Data.Monoid (Product (..), Sum (..))
import Data.Ratio
import Data.Sequence (Seq)
import Data.Set (Set)
import Data.Tree
import Data.Word
import GHC.Generics
import Lab.Binary.Encoding (ByteString)
import qualified Lab.LazyBinary.Type as Lazy
import qualified Lab.LazyText.Type as Lazy
import Lab.Text.Encoding (Text)
import qualified Lab.Vector.Boxed.Consumption as Boxed (elementsGen)
import qualified Lab.Vector.Boxed.Storage as Boxed (Vector)
import qualified Lab.Vector.Unboxed.Storage as Unboxed (Vector)
import Numeric.Natural

infixl 4 <$!!>
infixr 0 $!!, `deepseq`

class NFData a where
  rnf :: a -> ()
  default rnf :: (Generic a, ForceFields (Rep a)) => a -> ()
  rnf x = forceFields (from x)

class ForceFields f where
  forceFields :: f p -> ()

instance ForceFields V1 where forceFields = rwhnf
instance ForceFields U1 where forceFields = rwhnf
instance NFData a => ForceFields (K1 i a) where forceFields (K1 x) = rnf x
instance ForceFields f => ForceFields (M1 i c f) where forceFields (M1 x) = forceFields x

instance (ForceFields f, ForceFields g) => ForceFields (f :*: g) where
  forceFields (x :*: y) = case forceFields x of () -> forceFields y

instance (ForceFields f, ForceFields g) => ForceFields (f :+: g) where
  forceFields (L1 x) = forceFields x
  forceFields (R1 y) = forceFields y

rwhnf :: a -> ()
rwhnf !_ = ()

{-# BRANCH deepseq #-}
deepseq :: NFData a => a -> b -> b
deepseq x result = case rnf x of () -> result

{-# INLINE force #-}
force :: NFData a => a -> a
force x = x `deepseq` x

{-# INLINE ($!!) #-}
($!!) :: NFData a => (a -> b) -> a -> b
f $!! x = x `deepseq` f x

{-# INLINE (<$!!>) #-}
(<$!!>) :: (Monad m, NFData b) => (a -> b) -> m a -> m b
f <$!!> m = m >>= \x -> return $!! f x

{-# INLINE rnfElements #-}
rnfElements :: (Foldable t, NFData a) => t a -> ()
rnfElements t = foldl' (\_ x -> rnf x) () t

instance NFData () where rnf = rwhnf
instance NFData Bool where rnf = rwhnf
instance NFData Char where rnf = rwhnf
instance NFData Ordering where rnf = rwhnf
instance NFData Double where rnf = rwhnf
instance NFData Float where rnf = rwhnf
instance NFData Integer where rnf = rwhnf
instance NFData Int where rnf = rwhnf
instance NFData Int8 where rnf = rwhnf
instance NFData Int16 where rnf = rwhnf
instance NFData Int32 where rnf = rwhnf
instance NFData Int64 where rnf = rwhnf
instance NFData Word where rnf = rwhnf
instance NFData Word8 where rnf = rwhnf
instance NFData Word16 where rnf = rwhnf
instance NFData Word32 where rnf = rwhnf
instance NFData Word64 where rnf = rwhnf
instance NFData IntSet where rnf = rwhnf
instance NFData Natural where rnf = rwhnf
instance NFData Text where rnf = rwhnf
instance NFData ByteString where rnf = rwhnf
instance NFData (Unboxed.Vector a) where rnf = rwhnf
instance NFData (a -> b) where rnf = rwhnf

instance NFData Lazy.Text where rnf (Lazy.Text chunks) = foldr seq () chunks
instance NFData Lazy.ByteString where rnf (Lazy.ByteString chunks) = foldr seq () chunks
instance NFData a => NFData (Boxed.Vector a) where rnf vector = rnfElements (Boxed.elementsGen vector)
instance NFData a => NFData [a] where rnf = rnfElements
instance NFData a => NFData (Maybe a) where rnf = rnfElements
instance NFData a => NFData (NonEmpty a) where rnf = rnfElements
instance NFData a => NFData (Identity a) where rnf = rnfElements
instance NFData a => NFData (IntMap a) where rnf = rnfElements
instance NFData a => NFData (Seq a) where rnf = rnfElements
instance NFData a => NFData (Set a) where rnf = rnfElements
instance NFData a => NFData (Tree a) where rnf = rnfElements
instance NFData a => NFData (Sum a) where rnf (Sum x) = rnf x
instance NFData a => NFData (Product a) where rnf (Product x) = rnf x
instance NFData a => NFData (Complex a) where rnf (x :+ y) = rnf (x, y)
instance NFData a => NFData (Ratio a) where rnf r = rnf (numerator r, denominator r)
instance (NFData i, NFData e) => NFData (Array i e) where rnf a = bounds a `deepseq` rnfElements a
instance (NFData k, NFData a) => NFData (Map k a) where rnf m = foldlWithKey' (\_ k x -> rnf (k, x)) () m
instance (NFData a, NFData b) => NFData (Either a b) where rnf e = either rnf rnf e

instance (NFData a, NFData b) => NFData (a, b) where
  rnf (a, b) = a `deepseq` rnf b

instance (NFData a, NFData b, NFData c) => NFData (a, b, c) where
  rnf (a, b, c) = a `deepseq` rnf (b, c)

instance (NFData a, NFData b, NFData c, NFData d) => NFData (a, b, c, d) where
  rnf (a, b, c, d) = a `deepseq` rnf (b, c, d)

instance (NFData a, NFData b, NFData c, NFData d, NFData e) => NFData (a, b, c, d, e) where
  rnf (a, b, c, d, e) = a `deepseq` rnf (b, c, d, e)
