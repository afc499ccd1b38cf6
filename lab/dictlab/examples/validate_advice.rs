//! Checks both backends against GHC's blanket flags. It needs GHC and a quiet machine.
//!
//! Usage: cargo run --release --example validate_advice -- tests/advice/*/

use std::error::Error;
use std::process::ExitCode;
use std::time::Instant;

use dictlab::ghc::{self, ProjectOptions};
use dictlab::results::advice::{Advice, Backend};
use dictlab::results::show::{added_bytes, percent, times};
use dictlab::{AdviceOptions, Lab, Target};

/// Of the time that the blanket flags save, the share that each backend's advice must save under GHC.
const MIN_GHC_SHARE: f64 = 0.9;
const MIN_LAB_SHARE: f64 = 0.8;
/// Below this speed-up from the blanket flags, a share would only measure noise.
const MIN_BLANKET_SPEEDUP: f64 = 1.1;

fn main() -> Result<ExitCode, Box<dyn Error>> {
    let lab = Lab::start()?;
    let options = AdviceOptions { compare_with_ghc: true, ..AdviceOptions::default() };
    let mut is_valid = true;
    for path in std::env::args().skip(1) {
        let target = Target::find(&path)?;
        let size = target.about.sizes.first().copied();
        let project = ProjectOptions { size, prefers_kernel: true, ..ProjectOptions::new(&path) };
        let start = Instant::now();
        is_valid &= check_advice(&ghc::advise(&project, &options, &|_| {})?.advice, start);
        let start = Instant::now();
        is_valid &= check_advice(&lab.advise(&target, &options, &|_| {})?.advice, start);
    }
    Ok(if is_valid { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// Prints one line, and returns whether the advice saves enough.
fn check_advice(advice: &Advice, start: Instant) -> bool {
    let (after, blanket) = (&advice.ghc[1].point, &advice.ghc[2].point);
    let share = after.saving() / blanket.saving();
    let min_share = if advice.backend == Backend::Ghc { MIN_GHC_SHARE } else { MIN_LAB_SHARE };
    let is_valid = share >= min_share || blanket.speedup < MIN_BLANKET_SPEEDUP;
    println!(
        "{} {}, {:?}: stated {}; GHC gains {} for {}, {} of the blanket flags' saving for {}; {:.0} s",
        if is_valid { "ok  " } else { "FAIL" },
        advice.kernel,
        advice.backend,
        times(advice.speedup),
        times(after.speedup),
        added_bytes(after.added_bytes),
        percent(share),
        added_bytes(blanket.added_bytes),
        start.elapsed().as_secs_f64(),
    );
    is_valid
}
