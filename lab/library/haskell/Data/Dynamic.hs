-- | Values paired with their types.
module Data.Dynamic (Dynamic, Typeable, toDyn, fromDyn, fromDynamic, dynTypeRep) where

import Data.Maybe (fromMaybe)
import Lab.Typeable

data Dynamic = forall a. Typeable a => Dynamic a

instance Show Dynamic where
  show dynamic = "<<" ++ show (dynTypeRep dynamic) ++ ">>"

toDyn :: Typeable a => a -> Dynamic
toDyn = Dynamic

fromDynamic :: Typeable a => Dynamic -> Maybe a
fromDynamic (Dynamic x) = cast x

fromDyn :: Typeable a => Dynamic -> a -> a
fromDyn dynamic fallback = fromMaybe fallback (fromDynamic dynamic)

dynTypeRep :: Dynamic -> TypeRep
dynTypeRep (Dynamic x) = typeOf x
