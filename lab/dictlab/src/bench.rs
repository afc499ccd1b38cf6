//! Kernels under criterion.
//!
//! This is all of a file in `benches/`, declared with `harness = false`:
//!
//! ```no_run
//! fn main() -> Result<(), dictlab::Error> {
//!     dictlab::bench::folder("kernels")
//! }
//! ```

use std::cell::LazyCell;
use std::path::Path;
use std::sync::Once;
use std::time::Duration;

use criterion::{Criterion, SamplingMode};

use crate::results::Label;
use crate::{Error, Lab, Strategy, Target};

/// Times every kernel below a folder under every strategy. Call it first in `main`, as [`Lab::start`].
pub fn folder(path: impl AsRef<Path>) -> Result<(), Error> {
    let lab = Lab::start()?;
    kernels(&lab, &Target::in_folder(path.as_ref())?, &Strategy::all());
    Ok(())
}

/// Runs a benchmark named `KERNEL/STRATEGY` for each pair, as criterion's command line says.
///
/// # Panics
///
/// If a kernel fails, since criterion has no other way to be told.
pub fn kernels(lab: &Lab, targets: &[Target], strategies: &[Strategy]) {
    // Short, so that a few hundred benchmarks take a few minutes. The command line can lengthen them.
    let mut criterion = Criterion::default()
        .sample_size(12)
        .warm_up_time(Duration::from_millis(50))
        .measurement_time(Duration::from_millis(400))
        .nresamples(10_000)
        .without_plots()
        .configure_from_args();
    for target in targets {
        // Criterion calls only what its filter selects, so nothing else is built.
        let subject = LazyCell::new(|| unwrap_or_panic(lab.prepare_subject(target)));
        let lazy_check = Once::new();
        let mut group = criterion.benchmark_group(&target.name);
        group.sampling_mode(SamplingMode::Flat);
        for strategy in strategies {
            let benchmark = LazyCell::new(|| {
                let benchmark = unwrap_or_panic(subject.build_benchmark(strategy));
                lazy_check.call_once(|| {
                    if unwrap_or_panic(benchmark.detect_extra_work()) {
                        eprintln!("warning: {}: {}", target.name, Label::ExtraWork.explanation());
                    }
                });
                benchmark
            });
            let mut layout = 0;
            group.bench_function(&strategy.name, |bencher| {
                // Each sample has its own process and order of functions, as in `dictlab measure`.
                layout += 1;
                let mut timer = unwrap_or_panic(benchmark.start_timer(layout));
                bencher.iter_custom(|calls| unwrap_or_panic(timer.time_calls(calls)));
            });
        }
    }
    criterion.final_summary();
}

/// The name filter among criterion's arguments, or the empty string, for a second harness that gets the same.
pub fn find_name_filter(arguments: &[String]) -> &str {
    const OPTIONS_WITH_VALUES: &str = "color colour save-baseline baseline baseline-lenient load-baseline format \
        output-format plotting-backend profile-time sample-size warm-up-time measurement-time nresamples \
        noise-threshold confidence-level significance-level";
    let takes_value = |option: &str| match option.strip_prefix("--") {
        Some(long) => OPTIONS_WITH_VALUES.split(' ').any(|name| name == long),
        // Short flags may be joined, as in `-vs NAME`.
        None => ["c", "s", "b"].contains(&option.trim_start_matches(['-', 'v', 'n'])),
    };
    let mut arguments = arguments.iter();
    while let Some(argument) = arguments.next() {
        if !argument.starts_with('-') {
            return argument;
        }
        if takes_value(argument) {
            arguments.next();
        }
    }
    ""
}

fn unwrap_or_panic<T>(outcome: Result<T, Error>) -> T {
    outcome.unwrap_or_else(|error| panic!("{error}"))
}

#[test]
fn the_filter_is_found_among_flags_and_their_values() {
    for flags in ["-v", "-vn", "--test", "-s old", "-vb old", "-sold", "--save-baseline old", "--color=never"]
    {
        let arguments = shell_words::split(&format!("{flags} factorial --bench")).unwrap();
        assert_eq!(find_name_filter(&arguments), "factorial", "{flags}");
    }
    assert_eq!(find_name_filter(&["--baseline".into(), "old".into()]), "");
}
