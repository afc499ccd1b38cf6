//! Hand-written Low, compiled and run on the runtime.

mod build;
mod programs;

use std::collections::BTreeMap;
use std::process::Command;

use dictlab_llvm::{Error, OptLevel, Settings, compile};
use dictlab_low::Binary::*;
use dictlab_low::{
    Call, Data, DataId, Inlining, Kind, Op, Operand, Origin, Program, Role, Service, Span, Ty, Unary,
};
use dictlab_runtime::Config;
use object::{Object, ObjectSymbol};

use build::*;

fn yields(program: &Program, size: i64, expected: i64) {
    for (opt, stress) in [(OptLevel::O0, true), (OptLevel::O2, true), (OptLevel::Size, false)] {
        let settings = Settings { opt, ..Settings::default() };
        let mut loaded = load(program, &settings, Config { stress, ..Config::default() });
        assert_eq!(result(&mut loaded, size), expected, "at -O{opt}\n{program}");
    }
}

fn symbol_sizes(program: &Program, settings: &Settings) -> BTreeMap<String, u64> {
    let object = compile(program, settings).unwrap().object;
    let file = object::File::parse(&*object).unwrap();
    file.symbols().map(|symbol| (symbol.name().unwrap().to_owned(), symbol.size())).collect()
}

#[test]
fn the_collector_keeps_what_is_reachable() {
    yields(&programs::tree(), 14, (1 << 14) - 1);
    yields(&programs::list(true), 5000, 5000 * 5001 / 2 + 10 * 5000);
    yields(&programs::list(false), 5000, 5000 * 5001 / 2 + 10 * 5000);
    yields(&programs::slots(), 30_000, 30_000);
    yields(&programs::factorial_bits(), 1000, 8530);
}

#[test]
fn allocation_is_counted_exactly() {
    let mut loaded = load(&programs::tree(), &Settings::default(), Config::default());
    for times in [1, 7, 1] {
        assert_eq!(loaded.run_kernel(16, times).allocated_bytes, times * 16 * ((1 << 16) - 1));
    }
}

/// `wide` takes 9 words and 10 doubles, and returns every result that fits. It rotates its arguments
/// and calls `narrow` through a pointer, which takes 7 words and calls it back. At 16 bytes a call, the
/// loop would overflow the stack.
#[test]
fn tail_calls_pass_many_arguments_in_constant_stack() {
    use Ty::{Double as D, Word as W};
    let results = [W, D, W, D, W];
    let double = |x: f64| Operand::Double(x.to_bits());
    let doubles: Vec<_> = (1..=10).map(|n| double(n.into())).collect();
    let mut p = Program::default();
    let wide = declare(&mut p, "wide", &[&[W; 9][..], &[D; 10]].concat(), &results);
    let narrow = declare(&mut p, "narrow", &[W; 7], &results);
    define(&mut p, wide, |b, a| {
        b.function.inlining = Inlining::Opaque;
        b.if_zero(a[0], |b| b.give(&[a[6], a[17], a[7], a[18], a[8]]));
        b.tail_call(Call { callee: a[1], args: vec![a[0], a[1], a[4], a[5], a[6], a[7], a[8]] });
    });
    define(&mut p, narrow, |b, a| {
        b.function.inlining = Inlining::Opaque;
        let fewer = b.binary(Sub, a[0], Word(1));
        b.tail_call(call(
            wide,
            &[&[fewer, a[1], a[2], a[3], a[2], a[3], a[5], a[6], a[4]][..], &doubles].concat(),
        ));
    });
    kernel(&mut p, |b, n| {
        let start = [n, Operand::Function(narrow), n, n, n, n, Word(1), Word(2), Word(3)];
        let all = b.emit(Op::Call(call(wide, &[&start[..], &doubles].concat())), &results);
        let digits = all.into_iter().zip(results).fold(Word(0), |digits, (value, ty)| {
            let digit = if ty == D { b.word(Op::Unary(Unary::Convert, value)) } else { value };
            let shifted = b.binary(Mul, digits, Word(100));
            b.binary(Add, shifted, digit)
        });
        b.give(&[digits]);
    });
    yields(&p, 3 * 25_000_000 + 1, 2_09_03_10_01);
}

/// `kernel n = apply table n`, where `apply` calls the function in the table.
fn dictionary_program() -> Program {
    let mut p = Program::default();
    let (double, apply) = (words(&mut p, "Ü.double@Int", 1), words(&mut p, "apply", 2));
    let words = vec![Operand::Function(double)];
    p.data.push(Data { symbol: "Num@[Int]".to_owned(), role: Role::Kernel, words });
    define(&mut p, double, |b, args| {
        let sum = b.binary(Add, args[0], args[0]);
        b.give(&[sum]);
    });
    define(&mut p, apply, |b, args| {
        b.function.inlining = Inlining::Opaque;
        let callee = b.word(Op::Load(args[0], 0));
        b.tail_call(Call { callee, args: vec![args[1]] });
    });
    kernel(&mut p, |b, n| b.tail_call(call(apply, &[Operand::Data(DataId(0), 0), n])));
    p
}

#[test]
fn an_opaque_function_does_not_see_its_dictionary() {
    let program = dictionary_program();
    yields(&program, 21, 42);
    for opt in [OptLevel::O2, OptLevel::O3] {
        let settings = Settings { opt, keep_ir: true, keep_assembly: true, ..Settings::default() };
        let compiled = compile(&program, &settings).unwrap();
        let (_, apply) = compiled.function_ir.iter().find(|(symbol, _)| symbol == "apply").unwrap();
        let apply: String = apply.iter().map(|line| format!("{}\n", line.text)).collect();
        assert!(apply.contains("tail call tailcc i64 %"), "{apply}");
        assert!(compiled.assembly.unwrap().contains("jmp\tapply"));
        let sizes = symbol_sizes(&program, &settings);
        assert!(sizes["Ü.double@Int"] > 0 && sizes["Num@[Int]"] == 8, "{sizes:?}");
    }
    let sizes = symbol_sizes(&program, &Settings { lto: true, ..Settings::default() });
    assert!(!sizes.contains_key("apply") && !sizes.contains_key("Num@[Int]"), "{sizes:?}");
}

#[test]
fn an_unused_function_is_dropped_unless_retained() {
    let mut p = Program::default();
    let unused = words(&mut p, "unused", 1);
    define(&mut p, unused, |b, args| {
        b.function.inlining = Inlining::Opaque;
        b.give(args);
    });
    kernel(&mut p, |b, n| {
        b.if_zero(Word(1), |b| b.tail_call(call(unused, &[n])));
        b.give(&[n]);
    });
    assert!(!symbol_sizes(&p, &Settings::default()).contains_key("unused"));
    assert!(symbol_sizes(&p, &Settings { retain: vec![unused], ..Settings::default() })["unused"] > 0);
}

#[test]
fn printing_does_not_change_the_kernel() {
    let mut p = programs::list(true);
    let kernel_sizes = |p: &Program| {
        let mut sizes = symbol_sizes(p, &Settings::default());
        sizes.retain(|symbol, _| symbol != "print" && !symbol.starts_with("dictlab"));
        sizes
    };
    let before = kernel_sizes(&p);
    let print = p.print.unwrap();
    define(&mut p, print, |b, args| {
        b.call(dictlab_low::FunctionId(0), args);
    });
    assert_eq!(kernel_sizes(&p), before);
}

#[test]
fn floats_keep_their_value_through_the_heap_and_the_runtime() {
    let mut p = Program::default();
    kernel(&mut p, |b, n| {
        let exponent = b.emit(Op::Unary(Unary::Convert, n), &[Ty::Float])[0];
        let object = b.allocate(&[Operand::Float(2.5f32.to_bits()), exponent]);
        let fields = [-1, 7].map(|offset| b.emit(Op::Load(object, offset), &[Ty::Float])[0]);
        let power = b.emit(Op::Service(Service::FloatPow, fields.to_vec()), &[Ty::Float])[0];
        let wide = b.emit(Op::Unary(Unary::Convert, power), &[Ty::Double])[0];
        let rounded = b.emit(Op::Unary(Unary::RoundEven, wide), &[Ty::Double])[0];
        let word = b.word(Op::Unary(Unary::Convert, rounded));
        let checked = b.emit(Op::Checked(Mul, word, Word(i64::MAX)), &[Ty::Word; 2]);
        let total = b.binary(Add, word, checked[1]);
        b.give(&[total]);
    });
    yields(&p, 3, 16 + 1);
}

#[test]
fn an_origin_becomes_a_line_entry() {
    let mut p = Program::default();
    kernel(&mut p, |b, n| {
        let span = Span { file: "Other.hs".into(), line: 77, ..Span::default() };
        b.origin = Origin { span, kind: Kind::Unbox };
        let field = b.field(n, 0);
        b.origin.kind = Kind::MethodCall;
        b.tail_call(Call { callee: n, args: vec![field] });
    });
    let object = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&object, compile(&p, &Settings::default()).unwrap().object).unwrap();
    let dump =
        Command::new("readelf").env("LC_ALL", "C").arg("--debug-dump=rawline").arg(object.path()).output();
    let table = String::from_utf8(dump.unwrap().stdout).unwrap();
    let columns = [Kind::Unbox, Kind::MethodCall].map(|kind| format!("Set column to {}\n", kind as u32));
    assert!(columns.iter().all(|column| table.contains(column)), "{table}");
    assert!(table.contains("Other.hs") && table.contains("to 77"), "{table}");
}

#[test]
fn an_unknown_cpu_is_an_error() {
    let settings = Settings { cpu: Some("z80".to_owned()), ..Settings::default() };
    assert!(matches!(compile(&programs::tree(), &settings), Err(Error::UnknownCpu(_))));
}

/// A failure ends the process, so the test starts itself again for each one.
#[test]
fn failures_stop_with_a_message() {
    const CASE: &str = "DICTLAB_TEST_FAILURE";
    if let Ok(case) = std::env::var(CASE) {
        let mut raise = Program::default();
        kernel(&mut raise, |b, _| {
            b.emit(Op::Service(Service::PutErrorChar, vec![Word('λ' as i64)]), &[]);
            b.emit(Op::Service(Service::Raise, Vec::new()), &[]);
        });
        let program = match &*case {
            "heap" => programs::list(true),
            "stack" => programs::tree(),
            _ => raise,
        };
        load(&program, &Settings::default(), Config { heap_limit: 16 << 20, ..Config::default() })
            .run_kernel(-1, 1);
        return;
    }
    let cases = [
        ("heap", "heap exhausted: the program needs more than 16 MB"),
        ("stack", "stack exhausted: the program's recursion needs more than 1 GB"),
        ("raise", "λ"),
    ];
    for (case, message) in cases {
        let mut command = Command::new(std::env::current_exe().unwrap());
        let output = command.args(["failures_stop", "--nocapture"]).env(CASE, case).output().unwrap();
        assert_eq!(String::from_utf8_lossy(&output.stderr), format!("error: {message}\n"));
        assert_eq!(output.status.code(), Some(1));
    }
}
