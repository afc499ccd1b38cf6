//! Tests of the parser through its public functions.

mod errors;
mod fixity;
mod grammar;
mod literals;
mod robustness;

use dictlab_source::Diagnostic;
use dictlab_syntax::ast::{DeclKind, Expr, Module};
use dictlab_syntax::parse_module;

fn parse(text: &str) -> Module {
    parse_module("Main.hs".into(), text).unwrap_or_else(|errors| panic!("{text}\n{errors:#?}"))
}

fn errors(text: &str) -> Vec<Diagnostic> {
    parse_module("Main.hs".into(), text).expect_err(text)
}

fn expr(text: &str) -> Expr {
    match parse(&format!("it = {text}")).decls.remove(0).kind {
        DeclKind::Function(_, mut clauses) => clauses.remove(0).rhs.bodies.remove(0).body,
        other => panic!("{other:?}"),
    }
}

/// The imports and declarations, without their spans.
fn shape(module: &Module) -> String {
    let printed = format!("}}{:?}{:?}", module.imports, module.decls);
    printed.split("Span {").filter_map(|part| Some(part.split_once('}')?.1)).collect()
}

/// Two spellings give one tree.
#[track_caller]
fn same(text: &str, plain: &str) {
    assert_eq!(shape(&parse(text)), shape(&parse(plain)));
}
