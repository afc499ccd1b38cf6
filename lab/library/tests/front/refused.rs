//! Faulty programs, with the line and the words of their first error.

use crate::{compile, compile_with, refuses};
use dictlab_front::Settings;

#[test]
fn names() {
    refuses("f width = widht", 1, "did you mean `width`?");
    refuses("lookup = 1\nx = lookup", 2, "`lookup` is ambiguous");
    refuses("f x x = 1", 1, "`x` is defined twice");
    refuses("f :: Int", 1, "a signature but no definition");
    refuses("x = y where\n  y = 1\n  {-# INLINE z #-}", 3, "a pragma but no definition");
    refuses("x = M.empty", 1, "no module is imported as `M`");
    refuses("import Lab.Prim", 1, "cannot find the module");
    refuses("import Data.Maybe (Just)", 1, "`Type(Just)`");
    refuses("data R = R { a :: Int }\nr = R { b = 1 }", 2, "has no field `b`");
    refuses("foreign import prim \"IntAdd\" add :: Int -> Int -> Int", 1, "not supported");
}

#[test]
fn kinds() {
    refuses("x :: Maybe\nx = x", 1, "needs 1 more argument");
    refuses("x :: Int Int\nx = x", 1, "too many arguments");
    refuses("x :: Num -> Int\nx = x", 1, "is a class, not a type");
    refuses("x :: Int => Int\nx = x", 1, "is not a class");
    refuses("data T = T\ninstance Functor T", 2, "wrong kind");
    refuses("type A = [B]\ntype B = A", 1, "in terms of itself");
    refuses("data T = T a", 1, "`a` is not in scope");
}

#[test]
fn types() {
    refuses("f :: a -> b\nf x = x", 2, "stands for any type");
    refuses("f :: Int -> Int\nf x y = x", 2, "`f` takes 2 arguments");
    refuses("x = not True False", 1, "`not` has too many arguments");
    refuses("f x = x x", 1, "infinite type");
    refuses("data E = forall a. E a\nf (E x) = x", 2, "escape");
    refuses("f :: (forall a. a -> a) -> Int\nf g = g 1\nx = f not", 3, "mismatched");
    refuses("f :: Show a => Int\nf = 1", 1, "ambiguous");
    refuses("plus = (+)\na = plus 1 (2 :: Int)\nb = plus 1 (2 :: Double)", 3, "mismatched");
}

#[test]
fn instances() {
    refuses("f :: Num a => a -> a\nf 0 = 1", 2, "--haskell98");
    refuses("x = show (read \"1\")", 1, "ambiguous");
    refuses("data T = T\nx = show [T]", 2, "it is needed for `Show [T]`");
    refuses("data T = T (Int -> Int)\n  deriving Eq", 2, "needed to derive `Eq`");
    refuses("data T = T deriving Ord", 1, "no instance for `Eq T`");
    refuses("data T = T Int deriving Enum", 1, "without fields");
    refuses("data T a = T (a -> Int) deriving Functor", 1, "function's argument");
    refuses("data T = T\ninstance Eq T where\n  equal = 1", 3, "not a method");
    refuses("class C a b | a -> b\ninstance C Int Int\ninstance C Int Bool", 2, "functional dependency");
    refuses(
        "class C a where c :: a\ninstance C [a]\ninstance C [Int]\nx = c :: [Int]",
        4,
        "several instances",
    );
}

#[test]
fn limits() {
    refuses("class C a where c :: a\ninstance C (a, a) => C a\nx = c :: Int", 3, "too deep");
    refuses("class C a where c :: a\ninstance (C [a], C [[a]]) => C [a]\nx = c :: [Int]", 3, "too deep");
    refuses(&format!("x = {}'a'", "id ".repeat(60)), 1, "too large");
    let doubling: String = (0..40).map(|n| format!("f{} x = f{n} (f{n} x)\n", n + 1)).collect();
    refuses(&format!("f0 x = (x, x)\n{doubling}"), 5, "too large");
    let each = |count, item: fn(usize) -> String| (0..count).map(item).collect::<String>();
    refuses(&format!("data T = T{}", " Int".repeat(1001)), 1, "1001 fields");
    refuses(&format!("[{}_] = []", each(1001, |n| format!("a{n},"))), 1, "1001 variables");
    refuses(&format!("f ~[{}_] = 1", each(1001, |n| format!("a{n},"))), 1, "1001 variables");
    let branching = each(40, |n| format!("class (C{n} [a], C{n} (Maybe a)) => C{} a\n", n + 1));
    refuses(&format!("class C0 a\n{branching}"), 10, "too many superclasses");
    let growing = each(40, |n| format!("class C{n} (a, a) => C{} a\n", n + 1));
    refuses(&format!("class C0 a\n{growing}"), 14, "too large");
    refuses("x = 1e999999999 :: Rational", 1, "exponent is too large");
}

#[test]
fn independent_errors_are_all_reported_and_do_not_spread() {
    let errors = compile("a = not 'a'\nb = a + 1\nc :: Int\nc = True\nd = show id").err().unwrap();
    assert_eq!(errors.iter().map(|error| error.labels[0].0.line).collect::<Vec<_>>(), [1, 4, 5]);
}

#[test]
fn entries() {
    let error = |source| {
        format!("{:?}", compile_with(&[source], Settings { root: true, ..Settings::default() }).err())
    };
    assert!(error("x = 1").contains("neither `main` nor `kernel`"));
    assert_eq!(error("module Library where\nx = 1"), "None");
    let root = Settings { root: true, ..Settings::default() };
    let is_kernel_io = |source| compile_with(&[source], root).unwrap().1.entries.is_kernel_io;
    assert!(is_kernel_io("kernel :: Int -> IO Int\nkernel = pure") && !is_kernel_io("kernel = succ"));
    assert!(error("main = 'a'").contains("`IO a`"));
    assert!(error("kernel = not").contains("`Int -> r`"));
    assert!(error("kernel :: Int -> Int -> Int\nkernel = (+)").contains("the result of `kernel` is printed"));
}
