//! The pass list, and the selection of one function from a dump.

use crate::Example;
use crate::core_passes::SQUARE;
use dictlab_driver::{Entry, Error, Pass, Request, StrategyId, ir, phases};
use dictlab_library::Library;

fn dump_function(strategy: StrategyId, pass: Pass, function: &str) -> Result<String, Error> {
    Example::new(SQUARE).check().dump_pass(&strategy.to_strategy(), Entry::Kernel, pass, Some(function))
}

#[test]
fn every_strategy_runs_and_times_every_pass() {
    let checked = Example::new(SQUARE).check();
    let expected: Vec<&str> = phases().into_iter().map(|(name, _)| name).collect();
    for id in StrategyId::PRESETS.into_iter().chain(StrategyId::LADDER.map(|step| step.strategy)) {
        let request = Request { unoptimised: true, ..Request::new(Entry::Kernel) };
        let built = checked.build(&id.to_strategy(), &request).unwrap();
        assert_eq!(Vec::from_iter(built.phases.iter().map(|(name, _)| *name)), expected, "{id}");
    }
}

#[test]
fn every_pass_can_be_dumped_by_name() {
    let (checked, dict) = (Example::new(SQUARE).check(), StrategyId::Dict.to_strategy());
    for (name, _) in phases() {
        assert!(checked.dump(&dict, Entry::Kernel, name).unwrap().contains("square"), "{name}");
    }
    let error = checked.dump(&dict, Entry::Kernel, "inlne").unwrap_err().to_string();
    assert!(error.contains("`inlne`") && error.contains("inline, call-arity"), "{error}");
}

#[test]
fn the_manual_lists_every_pass_in_order() {
    let manual = include_str!("../../../../docs/passes.md");
    let rows = manual.lines().filter_map(|line| line.strip_prefix("| [`").or(line.strip_prefix("| `")));
    let listed: Vec<Pass> = rows.filter_map(|row| Pass::find(row.split('`').next()?).ok()).collect();
    assert_eq!(listed, Pass::ALL);
}

#[test]
fn a_function_is_selected_with_or_without_its_module() {
    let dump = |name| dump_function(StrategyId::Mono, Pass::Specialise, name).unwrap();
    assert!(dump("square").starts_with("Main.square@Int ::"), "{}", dump("square"));
    assert!(!dump("square").contains("kernel"));
    assert_eq!(["Main.square", "square@Int"].map(dump), ["square"; 2].map(dump));
    assert_eq!(dump("(*)"), dump("Num[Int].*"));
}

#[test]
fn an_unknown_function_is_an_error_that_suggests_near_names() {
    for pass in [Pass::Core, Pass::Inline, Pass::Lower, Pass::Llvm, Pass::Asm] {
        let error = dump_function(StrategyId::Dict, pass, "sqaure").unwrap_err().to_string();
        assert!(
            error.contains("no function is named `sqaure`") && error.contains("`Main.square`"),
            "{error}"
        );
    }
}

#[test]
fn an_inlined_function_is_reported_as_such() {
    let error = dump_function(StrategyId::Mono, Pass::Lower, "square").unwrap_err().to_string();
    assert!(error.contains("was inlined into its callers"), "{error}");
}

#[test]
fn a_dump_of_low_explains_the_kinds_that_it_shows() {
    let low = dump_function(StrategyId::Dict, Pass::Lower, "square").unwrap();
    let (_, legend) = low.split_once("; Legend").unwrap();
    assert!(legend.contains("method-call") && !legend.contains("cache-miss"), "{legend}");
}

#[test]
fn the_library_declares_every_registered_item() {
    let library = Library::get(false);
    let mut declarations = ir::Declarations::default();
    library.modules().iter().for_each(|module| declarations.add(module));
    let is_member = |item: &str, parent: &str, member: &str| {
        item.strip_suffix(member)
            .is_some_and(|module| parent.strip_suffix(ir::unqualified(parent)) == Some(module))
    };
    for &item in ir::library_items::ALL {
        let is_class_item = declarations.classes.values().any(|class| {
            class.name == item
                || class.methods.iter().any(|method| is_member(item, &class.name, &method.name))
        });
        let is_type_item = declarations.types.keys().any(|ty| {
            *ty == item || declarations.constructors(*ty).iter().any(|con| is_member(item, ty, &con.name))
        });
        assert!(is_class_item || is_type_item || library.definition(item.into()).is_some(), "{item}");
    }
}
