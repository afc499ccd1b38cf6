//! Made-up results, in which every figure follows from a kernel's and a strategy's position.

use std::path::Path;

use dictlab_report::{LECTURE, Lecture};
use dictlab_results::advice::{Advice, Point, Pragma};
use dictlab_results::*;

pub const STRATEGIES: [&str; 11] = [
    "mono",
    "dict",
    "erased",
    "specialize",
    "structural",
    "shared",
    "gsharedvt",
    "witness",
    "shapes",
    "speculative",
    "pgo",
];

/// Text that would do harm if a page took it for markup.
pub const HOSTILE: &str = "</script><img src=x onerror=alert(1)> \"it's\" & {{x}} | 階乗 факториал";

const LAZY_KERNEL: &str = "memo-table";

const SOURCE: &str = "module Factorial (factorial) where\n\nfactorial :: (Eq a, Num a) => a -> a\n\
                      factorial 0 = 1\nfactorial n = n * factorial (n - 1)\n";

fn build_interval(median: f64) -> Interval {
    Interval { median, geometric_mean: median, low: median * 0.98, high: median * 1.02 }
}

fn build_ratio(ratio: f64) -> Ratio {
    Ratio::new(ratio, ratio * 0.97, ratio * 1.03)
}

fn build_location(line: u32) -> Option<Place> {
    Some(Place { file: "Factorial.hs".into(), line })
}

/// On the first kernel the strategies take 1, 2, 3... times as long as the baseline.
fn build_row(kernel: &str, position: usize, size: i64, strategy: &str, rank: usize) -> Row {
    let slowdown = ((rank + 1) as f64).powf(1.0 + (position % 5) as f64 / 3.0);
    let time = size as f64 * 20.0 * slowdown;
    let bytes = 400 + 90 * ((rank * 5 + 3) % 7) as u64 + 1000 * position as u64;
    let function = |name: &str, bytes| Function {
        name: name.into(),
        source_name: name.into(),
        bytes,
        ..Function::default()
    };
    Row {
        kernel: kernel.into(),
        size: Some(size),
        strategy: strategy.into(),
        output: "2432902008176640000".into(),
        time_ns: build_interval(time),
        samples_ns: (0..80).map(|index| time * (0.95 + f64::from(index * 37 % 80) / 700.0)).collect(),
        vs_baseline: (rank > 0).then(|| build_ratio(slowdown)),
        build: Build {
            code_bytes: Some(bytes),
            functions: vec![function("Factorial.factorial", bytes - 100), function("Main.kernel", 100)],
            compile_ms: Some(30.0 + (position + rank) as f64),
            phases: vec![Phase { name: "llvm".into(), ms: 20.0 }],
            ..Build::default()
        },
        allocated_bytes: Some(1600 * rank as u64 + 8000 * position as u64),
        dictionary_calls: Some(3000 * rank.min(1) as u64),
        boxes: Some(100),
        cached_boxes: Some(200),
        cells: Some(50 + 400 * rank as u64),
        cache_hits: Some(300),
        cache_misses: Some(0),
        peer: strategy.starts_with("ghc"),
        lazy: strategy.starts_with("ghc") || kernel == LAZY_KERNEL,
        ..Row::default()
    }
}

fn build_code(strategy: &str) -> Code {
    let listing = |name: &str, first_line, calls: bool| {
        let lines = |stage: &str| {
            let line = |index: u32| Line {
                text: format!("  {stage} {index} of {name} under {strategy}"),
                mark: [Mark::DictionaryLoad, Mark::MethodCall, Mark::Box]
                    .get(index as usize % 20)
                    .copied()
                    .filter(|_| calls),
                place: build_location(first_line),
            };
            (0..40).map(line).collect()
        };
        Listing {
            name: name.into(),
            source_name: name.into(),
            role: Role::Kernel,
            place: build_location(first_line),
            low: lines("low"),
            llvm: lines("llvm"),
            asm: lines("asm"),
        }
    };
    let functions =
        vec![listing("Factorial.factorial", 5, strategy != "mono"), listing("Main.kernel", 1, false)];
    Code { strategy: strategy.into(), functions }
}

fn build_ladder() -> Ladder {
    let steps = [
        ("mono", "", 1e3),
        ("mono-calls", "lost optimisation", 3e3),
        ("dict", "dispatch and generic code", 6e3),
        ("dict-boxed", "boxing", 9e3),
        ("erased", "interface tables and bridges", 8e3),
    ];
    let step = |index: usize| {
        let (strategy, cost, time) = steps[index];
        let before = index.checked_sub(1).map(|before| steps[before].2);
        Step {
            strategy: strategy.into(),
            cost: cost.into(),
            time_ns: build_interval(time),
            added_ns: before.map(|before| Interval {
                median: time - before,
                geometric_mean: time - before,
                low: time - before - 50.0,
                high: time - before + 50.0,
            }),
            vs_previous: before.map(|before| build_ratio(time / before)),
            ..Step::default()
        }
    };
    Ladder { size: Some(1000), steps: (0..steps.len()).map(step).collect() }
}

pub fn build_run(kernels: &[&str], strategies: &[&str]) -> Results {
    let mut run = Results::new(Machine { cpu: "Sample CPU".into(), llvm: "22".into(), ..Machine::default() });
    run.command = "dictlab report".into();
    run.options.deriving = "inline".into();
    run.method = Method { confidence: 0.99, seed: 1, precision: 0.05, seconds: 2.0 };
    for (position, &name) in kernels.iter().enumerate() {
        for &size in if position == 0 { &[100, 1000][..] } else { &[1000] } {
            let rows = strategies
                .iter()
                .enumerate()
                .map(|(rank, strategy)| build_row(name, position, size, strategy, rank));
            run.results.extend(rows);
        }
        let source = |module: &str| Source {
            path: format!("{module}.hs"),
            module: module.into(),
            text: SOURCE.into(),
        };
        run.kernels.push(Kernel {
            name: name.into(),
            title: Some(format!("The title of {name}")),
            teaches: Some("What it teaches.".into()),
            bundled: true,
            lazy: name == LAZY_KERNEL,
            size: Some(1000),
            sources: vec![source("Factorial"), source("Specialize")],
            code: strategies.iter().map(|strategy| build_code(strategy)).collect(),
            ladder: Some(build_ladder()),
            advice: (position == 0).then(|| build_advice(name)),
        });
    }
    for (rank, &name) in strategies.iter().enumerate() {
        let peer = name.starts_with("ghc");
        run.strategies.push(Strategy {
            name: name.into(),
            summary: "What it does".into(),
            models: "The real system that this one stands for".into(),
            peer,
        });
        run.sweep.extend([1, 4, 16, 64].into_iter().filter(|_| !peer).map(|types| SweepPoint {
            types,
            strategy: name.into(),
            time_ns: build_interval(1e4 * (rank + 1) as f64),
            function_bytes: if rank == 0 { 60 * u64::from(types) } else { 150 * rank as u64 },
            code_bytes: 200
                + u64::from(types) * if rank == 0 { 70 } else { 20 * rank as u64 }
                + 100 * rank as u64,
            vs_baseline: (rank > 0).then(|| build_ratio((rank + 1) as f64)),
            ..SweepPoint::default()
        }));
    }
    run
}

/// Exactly what the lecture requires.
pub fn build_lecture_runs() -> Vec<Results> {
    let requirements = Lecture::parse(LECTURE, Path::new("")).unwrap().list_requirements();
    let kernels = Vec::from_iter(requirements.kernels.iter().map(|kernel| kernel.name.as_str()));
    let strategies = Vec::from_iter(
        STRATEGIES.into_iter().filter(|name| requirements.strategies.iter().any(|required| required == name)),
    );
    let mut runs = vec![build_run(&kernels, &strategies)];
    for (index, required) in requirements.kernels.iter().enumerate() {
        let kernel = &mut runs[0].kernels[index];
        kernel.advice = required.advice.then(|| build_advice(&required.name));
        kernel.ladder = required.ladder.then(build_ladder);
        for mode in required.deriving_modes.iter().filter(|mode| *mode != "inline") {
            let strategies = Vec::from_iter(required.deriving_strategies.iter().map(String::as_str));
            let mut run = build_run(&[&required.name], &strategies);
            run.options.deriving = mode.clone();
            runs.push(run);
        }
    }
    runs
}

/// Under `mono`, `Factorial.factorial` has no machine code of its own: it is inlined into `Main.kernel`.
pub fn build_inlined_run() -> Results {
    let mut run = build_run(&["factorial"], &["mono", "dict"]);
    let [factorial, caller] = &mut run.kernels[0].code[0].functions[..] else { unreachable!() };
    caller.asm.append(&mut factorial.asm);
    factorial.llvm.clear();
    run
}

/// Thirty kernels, some with long names that differ only at the end, under eleven strategies and two peers.
pub fn build_large_run() -> Results {
    let names: Vec<String> =
        (0..30).map(|index| format!("kernel{}-{index}", "-WIDE".repeat(index % 8))).collect();
    let strategies = [&STRATEGIES[..], &["ghc-dict", "ghc-spec"]].concat();
    build_run(&Vec::from_iter(names.iter().map(String::as_str)), &strategies)
}

/// [`HOSTILE`] wherever a user's text can stand.
pub fn build_hostile_run() -> Results {
    let mut run = build_run(&[HOSTILE], &["mono", "dict", HOSTILE]);
    run.command = HOSTILE.into();
    run.machine.cpu = HOSTILE.into();
    run.notes.push(HOSTILE.into());
    run.failures.push(Failure { kernel: HOSTILE.into(), message: HOSTILE.into(), ..Failure::default() });
    for row in &mut run.results {
        row.output = HOSTILE.into();
        row.build.functions[0].source_name = HOSTILE.into();
        row.build.fallbacks.push(Fallback { function: HOSTILE.into(), reason: HOSTILE.into(), place: None });
    }
    let kernel = &mut run.kernels[0];
    kernel.title = Some(HOSTILE.into());
    kernel.teaches = Some(HOSTILE.into());
    kernel.sources[0].text += &format!("-- {HOSTILE}\n");
    for code in &mut kernel.code {
        code.functions[0].low[0].text = HOSTILE.into();
    }
    run
}

pub fn build_advice(kernel: &str) -> Advice {
    let point = |added: u64, speedup: f64| Point {
        code_bytes: 1000 + added,
        added_bytes: added as i64,
        speedup,
        recommended: added == 200,
        ..Point::default()
    };
    let text = "{-# SPECIALIZE (<i>) :: Int #-}".into();
    Advice {
        kernel: kernel.into(),
        pragmas: vec![Pragma { text, file: "A.hs".into(), line: 7, bytes: 200, gain: 0.75, note: None }],
        speedup: 4.0,
        added_bytes: 200,
        frontier: vec![point(0, 1.0), point(200, 4.0), point(700, 4.1)],
        everything: Some(point(3000, 4.1)),
        ..Advice::default()
    }
}
