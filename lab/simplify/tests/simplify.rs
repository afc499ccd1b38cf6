//! The simplifier on hand-written Core. `lab/driver/tests/passes` has an example of each pass.

#[path = "../../core/tests/support/mod.rs"]
mod support;

use dictlab_core::check::check_program;
use dictlab_core::*;
use dictlab_simplify::{normalise_program, simplify_program};
use support::*;

fn simplify(mut program: Program) -> Program {
    normalise_program(&mut program);
    simplify_program(&mut program);
    assert_eq!(check_program(&program), Ok(()));
    program
}

/// See Note [Opaque dictionaries].
#[test]
fn an_overloaded_function_is_inlined_only_with_a_pragma() {
    assert!(show_body(&simplify(build_program()), "entry").contains("measure @Int"));
    let mut program = build_program();
    program.definitions[&Name::from("measure")].inline = Inline::Always;
    assert_eq!(show_body(&simplify(program), "entry"), "\\(n :: Int) -> n");
}

#[test]
fn unreachable_definitions_are_dropped() {
    let names: Vec<Name> = simplify(build_program()).definitions.into_keys().collect();
    assert_eq!(names, ["entry", "measure", "Size[Int].size"]);
}

#[test]
fn constant_folding_wraps_as_the_machine_does() {
    let args = [i64::MAX, 1].map(|n| Expr::Literal(Literal::Int(n))).into();
    let sum = Expr::Prim { prim: Prim::IntAdd, types: Vec::new(), args, span: Span::default() };
    let mut program = build_program();
    program.definitions.insert("entry".into(), define_on_int("entry", |_| sum));
    assert_eq!(show_body(&simplify(program), "entry"), format!("\\(n :: Int) -> {}", i64::MIN));
}

#[test]
fn an_unused_failure_stays_unless_it_is_in_a_thunk() {
    let fail = || Expr::Fail { message: "stop".into(), ty: int(), span: Span::default() };
    let keeps_failure = |ty, value| {
        let mut program = build_program();
        let entry = define_on_int("entry", |n| Expr::let_in(Binder::fresh("unused", ty), value, n));
        program.definitions.insert(entry.name, entry);
        show_body(&simplify(program), "entry").contains("fail")
    };
    assert!(keeps_failure(int(), fail()));
    assert!(!keeps_failure(int().cell(), Expr::Delay(fail().into())));
}
