//! Checks the measuring method against its claims in docs/method.md. `scripts/validate` runs it.
//!
//! Usage: validate RUNS DICTLAB CRITERION_FOLDER KERNEL...

use std::error::Error;
use std::path::Path;
use std::process::{Command, ExitCode};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;
use std::{env, fs, hint, thread};

use dictlab::results::{Results, Row, Verdict, show};
use dictlab::{Lab, Plan, Strategy, Target};

type Outcome<T> = Result<T, Box<dyn Error>>;

/// Whether a claim held, and the figures.
type Finding = (bool, String);

fn main() -> Outcome<ExitCode> {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let [runs, dictlab, criterion, kernels @ ..] = &arguments[..] else {
        return Err("usage: validate RUNS DICTLAB CRITERION_FOLDER KERNEL...".into());
    };
    let runs: usize = runs.parse()?;
    let lab = Lab::with_worker(Path::new(dictlab).with_file_name("dictlab-worker"));
    let counting = Plan { counts: true, ..Plan::default() };
    let targets = kernels.iter().map(|name| Target::find(name)).collect::<Result<Vec<_>, _>>()?;
    let (first, second) = (measure(&lab, &targets, &counting)?, measure(&lab, &targets, &counting)?);

    let claims: [(&str, &dyn Fn() -> Outcome<Finding>); 6] = [
        ("intervals are within 5%", &|| Ok(precision(&first))),
        ("counts and sizes repeat", &|| Ok(repeats(&first, &second))),
        ("ratios agree with criterion's", &|| agreement(&first, Path::new(criterion))),
        ("`measure factorial` takes 2 s", &|| latency(dictlab)),
        ("3% more work is found in 9 runs of 10", &|| power(&lab, runs.div_ceil(5))),
        ("A against A differs in at most 1 run of 100", &|| false_alarms(&lab, runs)),
    ];
    let mut status = ExitCode::SUCCESS;
    for (claim, check) in claims {
        let (held, figures) = check()?;
        println!("{} {claim}: {figures}", if held { "ok  " } else { "FAIL" });
        if !held {
            status = ExitCode::FAILURE;
        }
    }
    Ok(status)
}

fn measure(lab: &Lab, targets: &[Target], plan: &Plan) -> Outcome<Results> {
    let results = lab.measure(targets, plan, &|_| {})?;
    match results.failures.first() {
        Some(failure) => Err(format!("{}: {}", failure.kernel, failure.message).into()),
        None => Ok(results),
    }
}

fn mono() -> Strategy {
    Strategy::named("mono").expect("it is built in")
}

fn precision(results: &Results) -> Finding {
    let ratios = results.results.iter().filter_map(|row| row.vs_baseline);
    let mut margins: Vec<f64> = ratios.map(|ratio| ratio.high / ratio.ratio - 1.0).collect();
    margins.sort_by(f64::total_cmp);
    let (median, widest) = (margins[margins.len() / 2], margins[margins.len() - 1]);
    (widest <= 0.05, format!("median ±{}, widest ±{}", show::percent(median), show::percent(widest)))
}

fn repeats(first: &Results, second: &Results) -> Finding {
    let exact = |row: &Row| {
        let counts =
            [row.instructions, row.indirect_calls, row.dictionary_calls, row.boxes, row.allocated_bytes];
        (counts, row.build.data_bytes, row.build.functions.clone())
    };
    let pairs = first.results.iter().zip(&second.results);
    let same = pairs.filter(|(a, b)| a.instructions.is_some() && exact(a) == exact(b)).count();
    (same == first.results.len(), format!("{same} of {} rows are identical", first.results.len()))
}

/// Criterion times one strategy after another, so a drift of the machine is in its ratios: allow 10%.
fn agreement(results: &Results, criterion: &Path) -> Outcome<Finding> {
    let median = |kernel: &str, strategy: &str| -> Outcome<f64> {
        let text = fs::read_to_string(criterion.join(kernel).join(strategy).join("new/estimates.json"))?;
        let estimates: serde_json::Value = serde_json::from_str(&text)?;
        Ok(estimates["median"]["point_estimate"].as_f64().ok_or("criterion gave no median")?)
    };
    let mut gaps = Vec::new();
    for row in &results.results {
        if let Some(ours) = row.vs_baseline {
            let theirs = median(&row.kernel, &row.strategy)? / median(&row.kernel, "mono")?;
            gaps.push((ours.ratio / theirs).ln().abs().exp_m1());
        }
    }
    gaps.sort_by(f64::total_cmp);
    let (median, widest) = (gaps[gaps.len() / 2], gaps[gaps.len() - 1]);
    Ok((widest <= 0.1, format!("median gap {}, widest {}", show::percent(median), show::percent(widest))))
}

fn latency(dictlab: &str) -> Outcome<Finding> {
    let mut seconds = Vec::new();
    for _ in 0..5 {
        let began = Instant::now();
        if !Command::new(dictlab).args(["measure", "factorial"]).output()?.status.success() {
            return Err("`dictlab measure factorial` failed".into());
        }
        seconds.push(began.elapsed().as_secs_f64());
    }
    seconds.sort_by(f64::total_cmp);
    Ok((seconds[4] <= 2.0, format!("{:.2} to {:.2} s in 5 runs", seconds[0], seconds[4])))
}

/// These kernels' work is linear in the size, so 3% more size is 3% more work.
fn power(lab: &Lab, runs: usize) -> Outcome<Finding> {
    let mut found = 0;
    for name in ["factorial", "horner", "hashing", "dual-numbers"].iter().cycle().take(runs) {
        let mut target = Target::find(name)?;
        let usual = lab.prepare_subject(&target)?.build_benchmark(&mono())?;
        target.about.sizes[0] += target.about.sizes[0] * 3 / 100;
        let larger = lab.prepare_subject(&target)?.build_benchmark(&mono())?;
        found +=
            usize::from(lab.measure_ratio(&usual, &larger, &Plan::default())?.verdict == Verdict::Slower);
    }
    Ok((found * 10 >= runs * 9, format!("found in {found} of {runs}")))
}

/// Over all the bundled kernels in turn, while another thread keeps a core busy.
fn false_alarms(lab: &Lab, runs: usize) -> Outcome<Finding> {
    let done = AtomicBool::new(false);
    let differs = |target: &Target| -> Outcome<usize> {
        let plan = Plan { strategies: vec![mono(), mono()], ..Plan::default() };
        let ratio = measure(lab, std::slice::from_ref(target), &plan)?.results[1].vs_baseline;
        Ok(usize::from(ratio.is_some_and(|ratio| ratio.verdict != Verdict::Same)))
    };
    let alarms = thread::scope(|scope| {
        scope.spawn(|| {
            while !done.load(Ordering::Relaxed) {
                hint::black_box(());
            }
        });
        let alarms = Target::bundled().iter().cycle().take(runs).map(differs).sum::<Outcome<usize>>();
        done.store(true, Ordering::Relaxed);
        alarms
    })?;
    Ok((alarms * 100 <= runs, format!("different in {alarms} of {runs}")))
}
