//! Core to Low under each dispatch and layout, and the passes after it.

use crate::Example;
use crate::core_passes::SQUARE;
use dictlab_driver::low::Kind;
use dictlab_driver::{Entry, Pass, Request, StrategyId};

const DESCRIBE: &str = "
class Size a where size :: a -> Int
instance Size Int where size n = n

measure :: Size a => a -> Int
measure x = size x

kernel :: Int -> Int
kernel n = measure n";

#[test]
fn lower_turns_a_selection_into_a_load() {
    Example::new(DESCRIBE).assert_pass(Pass::Lower, &["measure"]);
}

#[test]
fn each_dispatch_and_layout_has_its_own_code() {
    for strategy in [StrategyId::Erased, StrategyId::Structural, StrategyId::Gsharedvt] {
        let example = Example::new(DESCRIBE).with_strategy(strategy);
        let low = example.dump(Pass::Lower, &["measure", "Size[Int].size"]);
        example.assert_snapshot(&format!("lower-{strategy}"), &[(format!("after lower, {strategy}"), low)]);
    }
}

#[test]
fn instrument_counts_entries_and_method_calls() {
    Example::new(DESCRIBE).assert_pass(Pass::Instrument, &["measure"]);
}

/// LLVM's text differs between its versions, so it has no snapshot.
#[test]
fn llvm_keeps_the_indirect_call_of_an_opaque_function() {
    let example = Example::new(SQUARE);
    let ir = example.dump(Pass::Llvm, &["square"]);
    assert!(ir.matches("define ").count() == 1 && ir.contains("tail call tailcc i64 %"), "{ir}");
    let assembly = example.dump(Pass::Asm, &["square"]);
    assert!(assembly.matches("@function").count() == 1 && assembly.contains("Main.square:"), "{assembly}");
    assert!(assembly.contains("jmpq\t*"), "{assembly}");
}

#[test]
fn each_line_of_llvm_ir_has_its_origin() {
    let source = "
apply :: Num a => Int -> (a -> a) -> a -> a
apply 1 f x = f x
apply 2 _ x = negate x
apply 3 _ x = abs x
apply _ _ x = x

kernel :: Int -> Int
kernel n = apply n succ n";
    let request = Request { listings: true, ..Request::new(Entry::Kernel) };
    let built = Example::new(source).check().build(&StrategyId::Dict.to_strategy(), &request).unwrap();
    let (_, lines) =
        built.listings.unwrap().llvm.into_iter().find(|(symbol, _)| symbol == "Main.apply").unwrap();
    assert!(lines.iter().any(|line| line.text.starts_with("  switch ")));
    let calls = lines.iter().filter(|line| line.text.contains(" call "));
    let mut origins: Vec<_> = calls.map(|call| (call.origin.span.line, call.origin.kind)).collect();
    origins.sort();
    assert_eq!(origins, [(2, Kind::ClosureCall), (3, Kind::MethodCall), (4, Kind::MethodCall)]);
    assert!(lines.iter().all(|line| !line.origin.span.is_known() || line.origin.span.file == "Main.hs"));
}

#[test]
fn a_method_name_is_not_shown_as_an_equal_box() {
    // The name `-` and the box of the character `-` are the same two words.
    let source = "
minus :: Num a => a -> a
minus x = x - x

kernel :: Int -> (Int, [Char])
kernel n = (minus n, ['-'])";
    let low = Example::new(source).with_strategy(StrategyId::Structural).dump(Pass::Lower, &["minus"]);
    let lookup = low.lines().find(|line| line.contains("call find method")).unwrap();
    assert!(lookup.contains("name -"), "{low}");
}

#[test]
fn mono_calls_keeps_out_of_line_only_what_dict_calls_through_a_dictionary() {
    let source = "
{-# INLINE double #-}
double :: Num a => a -> a
double x = x + x

{-# NOINLINE triple #-}
triple :: Num a => a -> a
triple x = 3 * double x

{-# NOINLINE known #-}
known :: Int -> Int
known n = double n

kernel :: Int -> Int
kernel n = triple (known n)";
    let count_calls = |strategy, function| {
        let low = Example::new(source).with_strategy(strategy).dump(Pass::Lower, &[function]);
        low.matches("call ").count()
    };
    // `dict` also converts the literal through its dictionary, which it would hoist out of a loop.
    let strategies = [StrategyId::Mono, StrategyId::MonoCalls, StrategyId::Dict];
    assert_eq!(strategies.map(|strategy| count_calls(strategy, "triple")), [0, 2, 3]);
    assert_eq!(strategies.map(|strategy| count_calls(strategy, "known")), [0, 0, 0]);
}
