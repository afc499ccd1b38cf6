//! The specialiser and the lowering on hand-written Core.

#[path = "../../core/tests/support/mod.rs"]
mod support;

use dictlab_core::check::check_program;
use dictlab_core::*;
use dictlab_low::{Kind, verify_program};
use dictlab_lower::lowering::{Body, MethodCall, Module, Value};
use dictlab_lower::*;
use support::*;

fn lower_example(strategy: &Strategy) -> dictlab_low::Program {
    let mut program = build_program();
    program.print = Some("Size[Int].size".into());
    lower(&program, &*strategy.layout, &*strategy.dispatch).program
}

fn list_kinds(program: &dictlab_low::Program) -> Vec<Kind> {
    let blocks = program.functions.iter().flat_map(|function| &function.blocks);
    blocks.flat_map(|block| block.iter_origins()).map(|origin| origin.kind).collect()
}

#[test]
fn a_bundled_strategy_is_found_by_its_name_and_loses_its_id_when_changed() {
    for id in StrategyId::PRESETS.into_iter().chain(StrategyId::LADDER.map(|step| step.strategy)) {
        assert_eq!(Strategy::named(id.name()).unwrap().id, Some(id));
    }
    assert!(Strategy::named("Mono").is_none());
    assert_eq!(StrategyId::Dict.to_strategy().holding(Representation::Boxed).id, None);
}

#[test]
fn specialisation_substitutes_the_dictionary() {
    let mut program = build_program();
    let outcome = specialise(&mut program, &*StrategyId::Mono.to_strategy().instantiation.unwrap());
    assert_eq!((check_program(&program), outcome.fallbacks), (Ok(()), Vec::new()));
    assert_eq!(show_body(&program, "entry"), "\\(n :: Int) -> measure@Int n");
    assert_eq!(show_body(&program, "measure@Int"), "\\(x :: Int) -> Size[Int].size x");
    assert_eq!(program.lineage("measure@Int".into()).source, "measure");
}

#[test]
fn a_policy_that_keeps_a_call_gets_its_reason_reported() {
    struct Refuse;
    impl Policy for Refuse {
        fn decide(&self, _: &Candidate) -> Decision {
            Decision::Keep("no budget".into())
        }
    }
    let fallbacks = specialise(&mut build_program(), &Refuse).fallbacks;
    let reported: Vec<_> = fallbacks.iter().map(|each| (&*each.function, &*each.reason)).collect();
    assert_eq!(reported, [("measure", "no budget")]);
}

#[test]
fn only_the_boxed_layout_boxes() {
    use Representation::*;
    for evidence in [Evidence::Record, Evidence::InterfaceTable, Evidence::GenericContext] {
        for representation in [Word, Boxed, Reference] {
            let low = lower_example(&Strategy::new("", "", "").holding(representation).calling(evidence));
            assert_eq!(verify_program(&low), Ok(()));
            let kinds = list_kinds(&low);
            assert_eq!(kinds.iter().filter(|kind| **kind == Kind::MethodCall).count(), 1, "{low}");
            assert_eq!(kinds.contains(&Kind::Box), representation == Boxed, "{low}");
        }
    }
}

#[test]
fn the_verifier_catches_a_dispatch_that_passes_the_wrong_arguments() {
    struct DropsArguments;
    impl Dispatch for DropsArguments {
        fn count_method_words(&self, _: &Class) -> usize {
            0
        }

        fn build_method_words<'a>(&self, _: &mut Module<'a>, _: &'a Instance) -> Vec<dictlab_low::Operand> {
            Vec::new()
        }

        fn call_method(&self, body: &mut Body, call: MethodCall, _: Vec<Value>) -> Vec<Value> {
            let instance = &body.module.declarations.instances[&Name::from("Size[Int]")];
            let bridge = body.module.list_bridges(instance)[call.method_index];
            body.call_bridge(call, bridge, Vec::new())
        }
    }
    let low = lower_example(&Strategy::new("", "", "").calling(DropsArguments));
    let message = verify_program(&low).unwrap_err();
    assert!(message.contains("in measure: in b0, the arguments of Size[Int].size$slot"), "{message}");
}
