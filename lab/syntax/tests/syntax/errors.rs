use dictlab_syntax::parse_module;

use crate::errors;

#[track_caller]
fn refused(text: &str, line: u32, fragment: &str) {
    let error = errors(text).remove(0);
    let said = format!("{} {}", error.title, error.hints.join(" "));
    assert!(said.contains(fragment), "{said}");
    assert_eq!(error.labels[0].0.line, line, "{said}");
}

#[test]
fn lexical_errors_point_at_the_literal_or_comment() {
    refused("f = 1\ng = \"abc\nh = 2", 2, "string is not closed");
    refused("f = 'ab'", 1, "exactly one character");
    refused("f = \"\\q\"", 1, "unknown escape");
    refused("f = '\\1114112'", 1, "not a character code");
    refused("f = 1\n{- {- -}\ng = 2", 2, "never closed");
    refused("f = “a”", 1, "straight");
    refused("\u{7f}ELF\0", 1, "text file");
}

#[test]
fn layout_errors_explain_the_columns() {
    refused(
        "f =\n  let a = 1\n     b = 2\n  in a",
        3,
        "starts in column 6, which ends the block whose items start in column 7",
    );
    refused("f = (1 +\ng = 2", 2, "expected an expression before the line that starts with `g`");
    refused("f = (1\ng = 2", 2, "expected `)`");
}

#[test]
fn common_mistakes_are_named() {
    refused("f = if a then b\ng = 1", 2, "both `then` and `else`");
    refused("f = do\n  a\n  x <- b", 3, "must end with an expression");
    refused("f = do\n  x = 1\n  g x", 2, "define with `let`");
    refused("f = when a do b", 1, "needs parentheses");
    refused("f x:xs = 1", 1, "needs parentheses as an argument");
    refused("f (g x) = 1", 1, "cannot call a function");
    refused("f 0 = 1\nf a b = 2", 1, "different numbers of arguments");
    refused("f = 1\nimport A", 2, "before all declarations");
    refused("newtype N = N Int Int", 1, "one constructor with one plain field");
    refused("data t = T", 1, "capital letter");
    refused("infixl 10 +", 1, "from 0 to 9");
    refused("print 1\nf = 2", 1, "has no `=`");
}

#[test]
fn what_is_unsupported_is_refused_by_name() {
    refused(
        "{-# LANGUAGE BangPatterns,\n  TemplateHaskell #-}\nf = ''T",
        2,
        "`TemplateHaskell` is not supported",
    );
    refused(
        "{-# LANGUAGE Arrows #-}\n{-# OPTIONS_GHC -XQuasiQuotes #-}",
        1,
        "`Arrows`, `QuasiQuotes` are not",
    );
    refused("{-# LANGUAGE TemplateHaskell #-}", 1, "dictlab profile");
    refused("{-# LANGUAGE Lambdacase #-}", 1, "spelt `LambdaCase`");
    for (text, feature) in [
        ("f :: P 1", "DataKinds"),
        ("type family F a", "TypeFamilies"),
        ("class C a where type F a", "TypeFamilies"),
        ("foreign import ccall \"sin\" sin :: Double", "FFI"),
        ("f = $(g)", "TemplateHaskell"),
        ("f P {..} = 1", "RecordWildCards"),
        ("f (g -> x) = 1", "ViewPatterns"),
        ("f (n + 1) = n", "NPlusKPatterns"),
        ("newtype N = N Int deriving Show via Int", "DerivingVia"),
    ] {
        refused(text, 1, feature);
    }
}

#[test]
fn each_faulty_declaration_is_reported() {
    let lines: Vec<_> =
        errors("f = )\ng = 1\nh = let\n  in\ndata = 2").iter().map(|e| e.labels[0].0.line).collect();
    assert_eq!(lines, [1, 5, 5]);
    assert_eq!(errors(&"f = )\n".repeat(100)).len(), dictlab_syntax::limits::ERRORS);
}

#[test]
fn literate_mistakes_are_refused() {
    let title = |text| parse_module("Main.lhs".into(), text).unwrap_err().remove(0).title;
    assert_eq!(title("> f = 1\ng = 2"), "a line of code is next to a line of prose");
    assert_eq!(title("\\begin{code}\nf = 1"), "this block of code is never closed");
}
