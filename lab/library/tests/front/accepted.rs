//! Programs that must give well-typed Core.

use crate::{accepts, compile_with};
use dictlab_front::Settings;

#[test]
fn patterns_of_every_form() {
    accepts(
        r#"
f ~(a, ~(Just b)) whole@(!c : _) "text" 'x' (-1) 2.5 [_, (n :: Int)]
  | Just d <- lookup a [], let e = d + c, e > 0 = (b, whole, n)
g = \case { 0 -> 'a'; n | odd n -> 'b' | otherwise -> if | n > 9 -> 'c' | True -> 'd' }
(low, high : _) = (1, "ab")
h x = let !(p, q) = x; Just _ = Just p; (r, s) = (q : s, r) in (p, r)
"#,
    );
}

#[test]
fn records_change_type_and_share_fields() {
    accepts(
        "
data R a = A { x :: a, y :: Int } | B { y :: Int, z :: !Bool } | C
data P = P { run :: forall a. Show a => a -> String, name :: String }
f r = r { x = 'c' }
g r = r { y = length (show (y r)) }
h A { y = 0 } = B { z = True }
h B {} = A { y = 1, x = () }
k p = p { run = show }
",
    );
}

#[test]
fn every_class_is_derived() {
    accepts(
        "
import Data.Ix
infixr 5 :+
data Colour = Red | Green deriving (Eq, Ord, Show, Read, Enum, Bounded, Ix)
data Point = Point Int Colour deriving (Eq, Ord, Show, Read, Bounded, Ix)
data E a b = a :+ E b a | a `Or` b | R { (%%) :: a, other :: b } | N deriving (Eq, Ord, Show, Read)
data T f a = L | T Int a [Maybe a] (f (a, Int, [a])) deriving (Functor, Foldable, Traversable)
newtype Cont r a = Cont ((a -> r) -> r) deriving Functor
data Void deriving (Eq, Ord, Show, Read)
data Empty a deriving (Functor, Foldable, Traversable)
data Some a = forall b. Show b => Some b a
deriving instance Show a => Show (Some a)
deriving instance Functor Some
newtype Fix f = In (f (Fix f))
deriving instance Show (f (Fix f)) => Show (Fix f)
",
    );
}

#[test]
fn newtypes_borrow_the_instances_of_a_transformer_stack() {
    accepts(
        "
import Control.Monad.Reader
import Control.Monad.State
newtype App m a = App (ReaderT Char (StateT Int m) a)
  deriving (Functor, Applicative, Monad, MonadState Int, MonadReader Char)
tick = do { n <- get; put (n + 1); return n }
both :: App IO Int
both = let twice m = m >> m in ask >> twice tick
",
    );
}

#[test]
fn functional_dependencies_compute_with_types() {
    accepts(
        "
data Z
data S n
class Add a b c | a b -> c where add :: a -> b -> c
instance Add Z b b where add _ b = b
instance Add a b c => Add (S a) b (S c) where add = undefined
class Nat n where value :: n -> Int
instance Nat Z where value _ = 0
instance Nat n => Nat (S n) where value _ = 1 + value (undefined :: n)
three = value (add (undefined :: S (S Z)) (undefined :: S Z))
sum' :: forall a b c. (Add a b c, Nat c) => a -> b -> Int
sum' a b = value (add a b)
",
    );
}

#[test]
fn the_most_specific_overlapping_instance_wins() {
    accepts(
        "
class C a where c :: a -> Int
instance {-# OVERLAPPABLE #-} C a where c _ = 0
instance C a => C [a] where c = sum . map c
instance {-# OVERLAPPING #-} C String where c = length
n = c True + c [()] + c \"ab\"
",
    );
}

#[test]
fn higher_ranks_and_kinds() {
    accepts(
        "
import Data.Kind
import Data.Proxy
type Lens s a = forall f. Functor f => (a -> f a) -> s -> f s
type Printable a = (Show a, Eq a)
data Wrap (f :: Type -> Type) = Wrap (f Int)
first :: Lens (a, b) a
first f (a, b) = fmap (, b) (f a)
over :: Lens s a -> a -> s -> [s]
over l a = l $ const [a]
alias = over
x = alias first 'a' $ ('b', Proxy :: Proxy Maybe)
later :: Int -> forall a. Printable a => a -> String
later n a = show (n, a == a)
instance Show (Wrap f) where
  show :: a -> String
  show _ = \"Wrap\"
",
    );
}

#[test]
fn local_groups_mix_signatures_and_inference() {
    accepts(
        "
data Box = forall a. (Show a, Ord a) => Box a
f n (Box b) = (a n, describe b, inner)
  where
    a k = if k > 0 then c (k - 1) else d k
    c :: Int -> Int
    c k = a k
    d k = a k
    describe v = show v
    inner = case Box 'c' of Box other -> same other
    same v = v == v
",
    );
}

#[test]
fn literal_patterns_need_only_num_in_haskell98() {
    let source = "factorial :: Num a => a -> a\nfactorial 0 = 1\nfactorial n = n * factorial (n - 1)";
    assert!(compile_with(&[source], Settings { haskell98: true, ..Settings::default() }).is_ok());
}

#[test]
fn a_module_may_have_the_name_of_a_library_module() {
    let own = "module Data.Maybe where\nfromMaybe :: Int\nfromMaybe = 1";
    let main = "import Data.Maybe\nimport Data.List\nx = sort [fromMaybe]";
    assert_eq!(compile_with(&[own, main], Settings::default()).err(), None);
}

#[test]
fn a_chain_of_local_functions_may_double_a_type_at_each_step() {
    let chain: String = (0..30).map(|n| format!("  g{n} x = g{} (x, x)\n", n + 1)).collect();
    accepts(&format!("s = g0 'a' where\n{chain}  g30 x = show x"));
}
