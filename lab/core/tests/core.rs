//! Core's checker, printer, substitution and reachability.

mod support;

use dictlab_core::check::check_program;
use dictlab_core::*;
use support::*;

fn replace_entry(build_body: impl FnOnce(Expr) -> Expr) -> Program {
    let mut program = build_program();
    program.definitions.insert("entry".into(), define_on_int("entry", build_body));
    program
}

fn list_reachable(program: &Program, every_slot: bool) -> Vec<&'static str> {
    program.reach(&program.roots(), every_slot).iter().map(|name| name.as_str()).collect()
}

#[test]
fn the_checker_accepts_dictionary_passing() {
    assert_eq!(check_program(&build_program()), Ok(()));
}

#[test]
fn the_checker_rejects_wrong_types_scopes_and_jumps() {
    let x = Binder::fresh("x", int());
    let cases = [
        (call_size(size_of_int(), Expr::Literal(Literal::Char(0))), "found Char where Int is expected"),
        (x.expr(), "x is not in scope"),
        (Expr::Jump { label: Var::fresh("j"), args: Vec::new() }, "j cannot be jumped to"),
        (
            Expr::let_in(x.clone(), Expr::Literal(Literal::Int(0)), Expr::named(x.clone(), x.expr())),
            "bound twice",
        ),
    ];
    for (body, expected) in cases {
        let message = check_program(&replace_entry(|_| body)).unwrap_err();
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn the_printer_numbers_variables_by_first_appearance() {
    let print = || show_body(&replace_entry(|n| Expr::named(Binder::fresh("n", int()), n)), "entry");
    assert_eq!([print(), print()], ["\\(n :: Int) ->\n  let (n_1 :: Int) = n\n  n_1"; 2]);
}

#[test]
fn unqualified_keeps_the_dots_of_an_operator() {
    assert_eq!(["Data.Map.insert", "Lab.Base..", "Data.Bits..&."].map(unqualified), ["insert", ".", ".&."]);
}

#[test]
fn substitution_does_not_capture() {
    let [a, b] = ["a", "b"].map(Var::fresh);
    let ty = Type::forall(b, Type::function(Type::var(a), Type::var(b)));
    let mut free = Vec::new();
    ty.instantiate(&[a], &[Type::var(b)]).free_variables(&mut free);
    assert_eq!(free, [b]);
}

#[test]
fn a_method_is_reachable_only_if_something_selects_it() {
    assert_eq!(list_reachable(&build_program(), false), ["entry", "measure", "Size[Int].size"]);
    assert!(list_reachable(&build_program(), true).contains(&"Size[Int].unused"));
}

#[test]
fn a_selection_from_a_known_instance_needs_no_dictionary() {
    let program = replace_entry(|n| call_size(size_of_int(), n));
    assert_eq!(list_reachable(&program, true), ["entry", "Size[Int].size"]);
}
