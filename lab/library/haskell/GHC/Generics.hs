{-# LANGUAGE AllowAmbiguousTypes, DataKinds, TypeFamilies #-}

-- | Data types as sums of products. The front end's @derive/generic.rs@ writes the instances.
module GHC.Generics
  ( Generic (..), Generic1 (..)
  , V1, U1 (..), Par1 (..), Rec1 (..), K1 (..), M1 (..), (:+:) (..), (:*:) (..), (:.:) (..)
  , Rec0, R, D1, C1, S1, D, C, S
  , Datatype (..), Constructor (..), Selector (..), Meta (..)
  , Fixity (..), FixityI (..), Associativity (..), prec
  , SourceUnpackedness (..), SourceStrictness (..), DecidedStrictness (..)
  , Generically (..)
  ) where

import Data.Functor.Identity
import Data.List.NonEmpty (NonEmpty (..))
import Data.Proxy
import GHC.TypeLits

infixr 5 :+:
infixr 6 :*:
infixr 7 :.:

class Generic a where
  type Rep a :: Type -> Type
  from :: a -> Rep a x
  to :: Rep a x -> a

class Generic1 (f :: k -> Type) where
  type Rep1 (f :: k -> Type) :: k -> Type
  from1 :: f a -> Rep1 f a
  to1 :: Rep1 f a -> f a

data V1 p deriving (Eq, Ord, Show, Functor, Foldable, Traversable)

data U1 p = U1 deriving (Eq, Ord, Show, Functor, Foldable, Traversable)

newtype Par1 p = Par1 {unPar1 :: p} deriving (Eq, Ord, Show, Functor, Foldable, Traversable)

newtype Rec1 f p = Rec1 {unRec1 :: f p} deriving stock (Eq, Ord, Show, Functor, Foldable, Traversable)

newtype K1 (i :: Type) c p = K1 {unK1 :: c} deriving (Eq, Ord, Show, Functor, Foldable, Traversable)

newtype M1 (i :: Type) (c :: Meta) f p = M1 {unM1 :: f p}
  deriving stock (Eq, Ord, Show, Functor, Foldable, Traversable)

data (f :+: g) p = L1 (f p) | R1 (g p) deriving (Eq, Ord, Show, Functor, Foldable, Traversable)

data (f :*: g) p = f p :*: g p deriving (Eq, Ord, Show, Functor, Foldable, Traversable)

newtype (f :.: g) p = Comp1 {unComp1 :: f (g p)}
  deriving stock (Eq, Ord, Show, Functor, Foldable, Traversable)

instance Semigroup (U1 p) where
  _ <> _ = U1

instance Monoid (U1 p) where
  mempty = U1

deriving newtype instance Semigroup c => Semigroup (K1 i c p)
deriving newtype instance Monoid c => Monoid (K1 i c p)
deriving newtype instance Semigroup (f p) => Semigroup (M1 i c f p)
deriving newtype instance Monoid (f p) => Monoid (M1 i c f p)

instance (Semigroup (f p), Semigroup (g p)) => Semigroup ((f :*: g) p) where
  (a :*: b) <> (c :*: d) = (a <> c) :*: (b <> d)

instance (Monoid (f p), Monoid (g p)) => Monoid ((f :*: g) p) where
  mempty = mempty :*: mempty

-- | For @deriving via@: its instances work on the representation.
newtype Generically a = Generically a

instance (Generic a, Semigroup (Rep a ())) => Semigroup (Generically a) where
  Generically a <> Generically b = Generically (to (from a <> from b :: Rep a ()))

instance (Generic a, Monoid (Rep a ())) => Monoid (Generically a) where
  mempty = Generically (to (mempty :: Rep a ()))

data R
data D
data C
data S

type Rec0 = K1 R
type D1 = M1 D
type C1 = M1 C
type S1 = M1 S

data Meta
  = MetaData Symbol Symbol Symbol Bool
  | MetaCons Symbol FixityI Bool
  | MetaSel (Maybe Symbol) SourceUnpackedness SourceStrictness DecidedStrictness

data Fixity = Prefix | Infix Associativity Int deriving (Eq, Ord, Show)

data FixityI = PrefixI | InfixI Associativity Nat

data Associativity = LeftAssociative | RightAssociative | NotAssociative deriving (Eq, Ord, Show, Enum, Bounded)

data SourceUnpackedness = NoSourceUnpackedness | SourceNoUnpack | SourceUnpack deriving (Eq, Ord, Show, Enum, Bounded)

data SourceStrictness = NoSourceStrictness | SourceLazy | SourceStrict deriving (Eq, Ord, Show, Enum, Bounded)

data DecidedStrictness = DecidedLazy | DecidedStrict | DecidedUnpack deriving (Eq, Ord, Show, Enum, Bounded)

prec :: Fixity -> Int
prec Prefix = 10
prec (Infix _ level) = level

class Datatype (d :: Meta) where
  datatypeName, moduleName, packageName :: t d (f :: k -> Type) (a :: k) -> String
  isNewtype :: t d (f :: k -> Type) (a :: k) -> Bool

class Constructor (c :: Meta) where
  conName :: t c (f :: k -> Type) (a :: k) -> String
  conFixity :: t c (f :: k -> Type) (a :: k) -> Fixity
  conIsRecord :: t c (f :: k -> Type) (a :: k) -> Bool

class Selector (s :: Meta) where
  selName :: t s (f :: k -> Type) (a :: k) -> String
  selSourceUnpackedness :: t s (f :: k -> Type) (a :: k) -> SourceUnpackedness
  selSourceStrictness :: t s (f :: k -> Type) (a :: k) -> SourceStrictness
  selDecidedStrictness :: t s (f :: k -> Type) (a :: k) -> DecidedStrictness

instance (KnownSymbol name, KnownSymbol m, KnownSymbol package, Demote n Bool) => Datatype ('MetaData name m package n) where
  datatypeName _ = symbolVal (Proxy @name)
  moduleName _ = symbolVal (Proxy @m)
  packageName _ = symbolVal (Proxy @package)
  isNewtype _ = demote @n

instance (KnownSymbol name, Demote fixity Fixity, Demote record Bool) => Constructor ('MetaCons name fixity record) where
  conName _ = symbolVal (Proxy @name)
  conFixity _ = demote @fixity
  conIsRecord _ = demote @record

instance
  (Demote name String, Demote u SourceUnpackedness, Demote s SourceStrictness, Demote d DecidedStrictness) =>
  Selector ('MetaSel name u s d)
  where
  selName _ = demote @name
  selSourceUnpackedness _ = demote @u
  selSourceStrictness _ = demote @s
  selDecidedStrictness _ = demote @d

-- | The value that a promoted constructor of the metadata stands for.
class Demote promoted value where
  demote :: value

instance Demote 'True Bool where demote = True
instance Demote 'False Bool where demote = False
instance Demote 'Nothing String where demote = ""
instance KnownSymbol name => Demote ('Just name) String where demote = symbolVal (Proxy @name)
instance Demote 'PrefixI Fixity where demote = Prefix
instance Demote 'LeftAssociative Associativity where demote = LeftAssociative
instance Demote 'RightAssociative Associativity where demote = RightAssociative
instance Demote 'NotAssociative Associativity where demote = NotAssociative
instance Demote 'NoSourceUnpackedness SourceUnpackedness where demote = NoSourceUnpackedness
instance Demote 'NoSourceStrictness SourceStrictness where demote = NoSourceStrictness
instance Demote 'SourceStrict SourceStrictness where demote = SourceStrict
instance Demote 'DecidedLazy DecidedStrictness where demote = DecidedLazy
instance Demote 'DecidedStrict DecidedStrictness where demote = DecidedStrict

instance (Demote side Associativity, KnownNat level) => Demote ('InfixI side level) Fixity where
  demote = Infix (demote @side) (fromInteger (natVal (Proxy @level)))

deriving instance Generic ()
deriving instance Generic Bool
deriving instance Generic Ordering
deriving instance Generic [a]
deriving instance Generic (Maybe a)
deriving instance Generic (Either a b)
deriving instance Generic (NonEmpty a)
deriving instance Generic (Identity a)
deriving instance Generic (a, b)
deriving instance Generic (a, b, c)
deriving instance Generic (a, b, c, d)
deriving instance Generic (a, b, c, d, e)
deriving instance Generic1 []
deriving instance Generic1 Maybe
deriving instance Generic1 (Either a)
deriving instance Generic1 NonEmpty
deriving instance Generic1 Identity
deriving instance Generic1 ((,) a)
