//! Times one process: batch after batch, until it reaches a steady state.
//!
//! Note [Warm-up]
//! The branch predictor takes several milliseconds to train on a program, and loses that state when another
//! program runs. Executables that alternate after every batch are timed at random stages of training, so
//! a tree search can differ threefold from batch to batch. A process therefore keeps the core until it
//! has stopped getting faster, and only its last batches count.

use crate::{Batch, Error, Executable, Runner};

/// Long enough to hide the clock and the request; short enough that most are not interrupted.
const BATCH_NS: f64 = 400e3;

/// A batch that beats the earlier ones by this much shows that the process is still warming up.
const IMPROVEMENT: f64 = 0.03;

/// How long one process may spend on batches that are discarded, as some programs reach no steady state.
const WARMUP_TIMEOUT_NS: f64 = 80e6;

/// The same while it touches new memory, which a virtual machine can take 5 ms a megabyte to supply.
const PAGE_FAULT_TIMEOUT_NS: f64 = 300e6;

fn count_calls_per_batch(call_ns: f64) -> u64 {
    ((BATCH_NS / call_ns).round() as u64).max(1)
}

/// With slow calls the time is better spent on more processes.
fn count_batches_to_keep(call_ns: f64) -> usize {
    match call_ns {
        ..1e6 => 10,
        ..5e6 => 5,
        ..30e6 => 3,
        _ => 1,
    }
}

/// Runs a JIT for long enough to have compiled the kernel. Does nothing for native code.
pub fn warm_up_jit(
    executable: &impl Executable,
    runner: &mut dyn Runner,
    size: Option<i64>,
) -> Result<(), Error> {
    let (mut elapsed_ns, mut calls) = (0.0, 1);
    while elapsed_ns < executable.jit_warm_up().as_nanos() as f64 {
        let batch = runner.time_batch(size, calls)?;
        elapsed_ns += batch.ns;
        calls = count_calls_per_batch(batch.call_ns());
    }
    Ok(())
}

/// Returns consecutive batches with no warm-up among them. `call_ns` is a first estimate.
pub fn sample_steady_state(
    runner: &mut dyn Runner,
    size: Option<i64>,
    call_ns: f64,
) -> Result<Vec<Batch>, Error> {
    let mut page_faults = runner.count_page_faults();
    discard_warm_up(count_batches_to_keep(call_ns), || {
        let batch = runner.time_batch(size, count_calls_per_batch(call_ns))?;
        let before = std::mem::replace(&mut page_faults, runner.count_page_faults());
        Ok((batch, page_faults != before))
    })
}

/// `next` gives a batch, and whether it touched new memory. A growing heap costs page faults, which a
/// long run would not pay.
fn discard_warm_up(
    batch_count: usize,
    mut next: impl FnMut() -> Result<(Batch, bool), Error>,
) -> Result<Vec<Batch>, Error> {
    let (mut kept, mut minimum_ns, mut elapsed_ns) = (Vec::new(), f64::INFINITY, 0.0);
    while kept.len() < batch_count {
        let (batch, touched_new_memory) = next()?;
        let is_faster = compute_mutator_ns(&batch) < minimum_ns * (1.0 - IMPROVEMENT);
        if (is_faster && elapsed_ns < WARMUP_TIMEOUT_NS)
            || (touched_new_memory && elapsed_ns < PAGE_FAULT_TIMEOUT_NS)
        {
            kept.clear();
            minimum_ns = minimum_ns.min(compute_mutator_ns(&batch));
        } else {
            kept.push(batch);
        }
        elapsed_ns += batch.ns.max(BATCH_NS);
    }
    Ok(kept)
}

fn compute_collector_ns(batch: &Batch) -> f64 {
    batch.collector_ns.unwrap_or(0.0) / batch.calls as f64
}

fn compute_mutator_ns(batch: &Batch) -> f64 {
    batch.call_ns() - compute_collector_ns(batch)
}

/// The time of one call. An interrupt or a busy neighbour only adds time, so this takes the lower quartile.
/// That would also ignore a collector that runs in few of the batches, so the collector's time is taken
/// out first and its mean put back.
pub fn estimate_call_ns(batches: &[Batch]) -> f64 {
    let mut mutator_ns: Vec<f64> = batches.iter().map(compute_mutator_ns).collect();
    mutator_ns.sort_by(f64::total_cmp);
    mutator_ns[batches.len() / 4]
        + batches.iter().map(compute_collector_ns).sum::<f64>() / batches.len() as f64
}

#[cfg(test)]
mod tests {
    use super::*;

    fn batch(ns: f64, collector_ns: f64) -> Batch {
        Batch { calls: 10, ns, allocated_bytes: None, collector_ns: Some(collector_ns) }
    }

    fn list_kept_times(batch_count: usize, mut script: impl Iterator<Item = (f64, bool)>) -> Vec<f64> {
        let next = || Ok(script.next().map(|(ns, faulted)| (batch(ns, 0.0), faulted)).unwrap());
        discard_warm_up(batch_count, next).unwrap().iter().map(|batch| batch.ns).collect()
    }

    #[test]
    fn an_interruption_is_ignored_and_a_rare_collection_is_not() {
        let quiet = batch(1000.0, 0.0);
        assert_eq!(estimate_call_ns(&[quiet, batch(9000.0, 0.0), quiet, batch(1500.0, 500.0), quiet]), 110.0);
    }

    #[test]
    fn batches_count_once_the_process_has_stopped_getting_faster() {
        let times = [170.0, 168.0, 125.0, 130.0, 70.0, 71.0, 500.0, 69.0];
        assert_eq!(list_kept_times(3, times.into_iter().map(|ns| (ns, false))), [71.0, 500.0, 69.0]);
    }

    #[test]
    fn batches_count_once_the_heap_has_stopped_growing() {
        let script = [(70.0, true), (71.0, false), (90.0, true), (72.0, false), (73.0, false)];
        assert_eq!(list_kept_times(2, script.into_iter()), [72.0, 73.0]);
    }

    #[test]
    fn a_process_that_reaches_no_steady_state_is_timed_all_the_same() {
        assert_eq!(list_kept_times(2, std::iter::repeat((1e6, true))), [1e6, 1e6]);
    }
}
