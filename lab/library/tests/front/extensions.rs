//! Language extensions: programs that each must accept, and the ill-typed ones next to them.

use crate::{accepts, compile, compile_with, refuses};

/// `body` after one line that enables `extensions`.
fn enable(extensions: &str, body: &str) -> String {
    format!("{{-# LANGUAGE {extensions} #-}}\n{body}")
}

const EXPR: &str =
    "{-# LANGUAGE GADTs #-}\ndata E a where { I :: Int -> E Int; B :: Bool -> E Bool; X :: b -> E a }\n";
const ELEM: &str = "{-# LANGUAGE TypeFamilies #-}\ntype family Elem c\ntype instance Elem [e] = e\n";

#[test]
fn gadt_equality_holds_only_in_its_branch() {
    accepts(&format!("{EXPR}f :: E a -> a -> a\nf (I n) m = n + m\nf (B b) _ = not b"));
    refuses(&format!("{EXPR}f :: E a -> a\nf (I n) = n\nf (B _) = 'c'"), 5, "mismatched types");
    refuses(&format!("{EXPR}f :: E a -> a -> Int\nf (X _) m = m"), 4, "mismatched types");
    refuses(&format!("{EXPR}f :: E a -> a -> Int\nf e m = (case e of I _ -> m) + m"), 4, "mismatched types");
    refuses(&format!("{EXPR}x = I 1 :: E Bool"), 3, "mismatched types");
}

#[test]
fn gadt_match_needs_a_rigid_type() {
    refuses(&format!("{EXPR}f (I n) = n"), 3, "needs a type signature");
    refuses(&format!("{EXPR}f :: E a -> a\nf ~(I n) = n"), 4, "lazy pattern");
}

#[test]
fn gadt_declarations_are_checked() {
    refuses("data T a where\n  A :: Maybe a", 2, "returns another type");
    refuses("newtype T a where\n  A :: Int -> T Int", 2, "refine its result");
    refuses("data T a where\n  A :: T Int\n  deriving Eq", 3, "use `deriving instance`");
    refuses("data T a where\n  A :: T Int\nderiving instance Functor T", 3, "constrains the last parameter");
}

#[test]
fn type_family_is_not_injective() {
    accepts(&format!("{ELEM}x :: Elem [Int]\nx = 1"));
    refuses(&format!("{ELEM}f :: Elem c -> Int\nf _ = 1"), 4, "ambiguous");
    refuses(&format!("{ELEM}f :: Elem a ~ Elem b => a -> b\nf x = x"), 5, "mismatched types");
    refuses(&format!("{ELEM}f :: c -> Elem c\nf _ = True"), 5, "not known to equal");
}

#[test]
fn family_instances_are_checked() {
    refuses(&format!("{ELEM}type instance Elem [Int] = Bool"), 4, "conflicts");
    accepts(&format!("{ELEM}type instance Elem [Int] = Int"));
    refuses(&format!("{ELEM}type instance Elem (Elem a) = a"), 4, "cannot apply a type family");
    refuses(&format!("{ELEM}instance Show (Elem a)"), 4, "cannot apply a type family");
    refuses(&format!("{ELEM}data T f = T (f Int)\nx :: T Elem\nx = x"), 5, "needs 1 argument");
    refuses(&format!("{ELEM}data instance Elem Int = A"), 4, "cannot have this instance");
    refuses(
        &format!("{ELEM}class C a where type F a\ninstance C Int where type F Bool = Int"),
        5,
        "must match",
    );
}

#[test]
fn closed_family_waits_for_apartness() {
    let family = enable("TypeFamilies", "type family F a where { F Int = Bool; F a = Char }\n");
    accepts(&format!("{family}f :: a -> F [a]\nf _ = 'c'"));
    refuses(&format!("{family}f :: a -> F a\nf _ = 'c'"), 4, "mismatched types");
}

#[test]
fn endless_reduction_is_refused() {
    for right in ["F [a]", "F (a, a)", "(F a, F a)", "F a"] {
        let source =
            enable("TypeFamilies", &format!("type family F a where F a = {right}\nx :: F Int\nx = True"));
        refuses(&source, 4, "does not end within the limits");
    }
}

#[test]
fn coerce_respects_roles_and_scope() {
    let header =
        enable("TypeFamilies, RoleAnnotations", "import Data.Coerce\nnewtype A = A Int\ntype family F a\n");
    let convert = |declarations: &str| format!("{header}{declarations}\nf :: T Int -> T A\nf = coerce");
    accepts(&convert("data T a = T [a] (a -> T a)"));
    accepts(&convert("newtype T a = T (a, T a)"));
    refuses(&convert("data T a = T (F a)"), 7, "mismatched types");
    refuses(&convert("data T a = T a; type role T nominal"), 7, "mismatched types");
    refuses(&convert("data T a = T a; type role T phantom"), 5, "more restrictive");
    refuses(&format!("{header}f :: Functor m => m Int -> m A\nf = coerce"), 6, "mismatched types");
    refuses(&format!("{header}f :: Int -> Double\nf = coerce"), 6, "Coercible Int Double");
    refuses("import Data.Coerce\nimport Data.Monoid (Sum)\nf :: Int -> Sum Int\nf = coerce", 4, "in scope");
}

#[test]
fn deriving_via_needs_the_same_representation() {
    refuses(&enable("DerivingVia", "newtype A = A Int deriving Show via Double"), 2, "Coercible");
}

#[test]
fn promoted_types_have_kinds() {
    let vector = enable("DataKinds", "data N = Z | S N\ndata V (n :: N) = V\n");
    accepts(&format!("{vector}x :: V (S 'Z)\nx = V"));
    refuses(&format!("{vector}x :: V Int\nx = V"), 4, "wrong kind");
    refuses(&format!("{vector}x :: 'Z\nx = x"), 4, "wrong kind");
    refuses("data N = Z\ndata V (n :: N) = V", 2, "without DataKinds");
}

#[test]
fn default_signature_constrains_only_the_default() {
    let class = enable(
        "DefaultSignatures",
        "class C a where\n  c :: a -> String\n  default c :: Show a => a -> String\n  c = show\n",
    );
    accepts(&format!("{class}instance C Int\ninstance C (a -> b) where c _ = \"\""));
    refuses(&format!("{class}instance C (a -> b)"), 6, "no instance for `Show");
}

#[test]
fn solver_owns_its_classes() {
    refuses("import Data.Typeable\ndata T\ninstance Typeable T", 3, "the compiler makes");
    refuses("import Data.Typeable\nf :: a -> TypeRep\nf = typeOf", 3, "Typeable a");
    accepts("import Data.Typeable\ndata T = T deriving Typeable\nx = typeOf T");
}

#[test]
fn pattern_synonym_direction_is_checked() {
    refuses(
        &enable("PatternSynonyms", "pattern H x <- x : _\ny = H 1"),
        3,
        "cannot be used as an expression",
    );
    refuses(&enable("PatternSynonyms", "pattern H x = x : _"), 2, "cannot be used as an expression");
    refuses(&enable("PatternSynonyms", "pattern Z :: Bool\npattern Z = 'z'"), 3, "mismatched types");
}

#[test]
fn functional_dependency_needs_coverage() {
    refuses("class C a b | a -> b\ninstance C Int [b]", 2, "nothing determines `b`");
}

#[test]
fn specialize_takes_type_arguments() {
    let source = "f :: (Num a, Show b) => a -> b -> a\nf x _ = x\n{-# SPECIALISE f @Int #-}\n{-# SPECIALISE f @_ @Char #-}";
    let (declarations, module) = compile(source).unwrap();
    let usages: Vec<String> =
        module.pragmas.iter().map(|pragma| declarations.show_expr(&pragma.usage)).collect();
    assert!(usages[0].contains("Num[Int]") && usages[1].contains("Show[Char]"), "{usages:?}");
}

#[test]
fn type_application_skips_inferred_variables() {
    accepts("f :: forall {a} b. a -> b -> b\nf _ y = y\nx = f @Bool 'c' True");
    accepts("data S = forall a. Show a => S a\nf (S @t x) = show (x :: t)");
}

#[test]
fn newtype_deriving_respects_roles() {
    let class = format!("{ELEM}class C a where c :: a -> Elem a\ninstance C [e] where c = head\n");
    refuses(
        &format!("{class}newtype N = N [Int] deriving C\ntype instance Elem N = Bool"),
        6,
        "Coercible Int Bool",
    );
}

#[test]
fn imported_family_instances_must_agree() {
    let family = enable("TypeFamilies", "module F where\ntype family F a");
    let [first, second] = [("A", "Bool"), ("B", "Char")].map(|(name, result)| {
        enable("TypeFamilies", &format!("module {name} where\nimport F\ntype instance F Int = {result}"))
    });
    let errors =
        compile_with(&[&family, &first, &second, "import A\nimport B"], Default::default()).unwrap_err();
    assert!(errors[0].title.contains("conflicting instances of `F`"), "{errors:?}");
}

#[test]
fn pattern_binding_without_variables_is_checked() {
    refuses("True = 'c'", 1, "mismatched types");
}

#[test]
fn superclass_equality_determines_a_wanted_type() {
    let class =
        enable("TypeFamilies", "class F a ~ b => C a b where { type F a; to :: a -> b; back :: b -> a }\n");
    accepts(&format!("{class}f :: C a b => a -> a\nf x = back (to x)"));
}

#[test]
fn exported_main_is_the_entry_point() {
    let sources =
        ["module A where\nmain = print 1", "module Main (A.main) where\nimport qualified A\nmain = 'c'"];
    let root = dictlab_front::Settings { root: true, ..Default::default() };
    assert!(compile_with(&sources, root).unwrap().1.entries.main.is_some());
}
