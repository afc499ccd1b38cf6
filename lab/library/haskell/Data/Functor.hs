-- | Mapping.
module Data.Functor (Functor (..), (<$>), ($>), (<&>), void) where

infixl 4 $>
infixl 1 <&>

{-# INLINE ($>) #-}
($>) :: Functor f => f a -> b -> f b
m $> x = x <$ m

{-# INLINE (<&>) #-}
(<&>) :: Functor f => f a -> (a -> b) -> f b
m <&> f = fmap f m

{-# INLINE void #-}
void :: Functor f => f a -> f ()
void m = () <$ m
