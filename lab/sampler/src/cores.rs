//! Keeps timing on a core that nothing else is using.
//!
//! Note [A shared core]
//! What the system calls a core is often one of two hardware threads, and the other may belong to another
//! program or virtual machine. While that one runs, a kernel is up to 80% slower, and not by the same
//! factor under each strategy. A run of no-ops shows it plainly: it is limited only by the width of the
//! core, which the two threads share. So the lab times such a run before a timing, to find an idle core, and
//! after it, to see whether the timing must be repeated. A timing's own time has no say, so no executable is
//! favoured. Looking between batches would be worse: it spoils the kernel's branch prediction.

use std::arch::asm;
use std::cell::RefCell;
use std::collections::VecDeque;
use std::io;
use std::time::{Duration, Instant};

use rustix::thread::{CpuSet, sched_getaffinity, sched_getcpu, sched_setaffinity};

use crate::limits::pin_thread;
use crate::{Error, Runner, cannot};

/// The no-ops take 1.3 to 2 times as long on a shared core, and vary by 3% on an idle one.
const SHARED_SLOWDOWN: f64 = 1.15;

/// The standard is the quickest tenth of this many readings, so it follows a lasting change of clock speed.
const READING_COUNT: usize = 100;

thread_local! {
    static RECENT_READINGS: RefCell<VecDeque<Duration>> = RefCell::default();
}

/// How many cores are tried in the search for an idle one, going round again if there are few.
const MAX_CORE_PROBES: usize = 8;

/// How often a timing is done while its core turns out to be shared.
const MAX_ATTEMPTS: usize = 3;

/// A longer timing has met both idle and shared periods, and would again.
const MAX_REPEATED_DURATION: Duration = Duration::from_millis(100);

/// The machine that sampling runs on. A test replaces it, and so needs no clock.
pub trait Host {
    /// The time since sampling began.
    fn elapsed(&self) -> Duration;

    fn current_core(&self) -> usize;

    /// May call `timing` again, if the core did not stay idle.
    fn run_on_idle_core<T>(
        &mut self,
        runner: &mut dyn Runner,
        timing: impl Fn(&mut dyn Runner) -> Result<T, Error>,
    ) -> Result<T, Error>;
}

pub struct Cores {
    allowed: CpuSet,
    /// Cores differ in speed, so timing stays on one for as long as it is idle.
    current: usize,
    created: Instant,
}

impl Host for Cores {
    fn elapsed(&self) -> Duration {
        self.created.elapsed()
    }

    fn current_core(&self) -> usize {
        self.current
    }

    fn run_on_idle_core<T>(
        &mut self,
        runner: &mut dyn Runner,
        timing: impl Fn(&mut dyn Runner) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let mut attempts = 0;
        loop {
            self.find_idle_core().map_err(cannot("choose a core"))?;
            runner.pin_to_core(self.current);
            let began = Instant::now();
            let times = timing(runner)?;
            attempts += 1;
            let is_last = attempts == MAX_ATTEMPTS || began.elapsed() > MAX_REPEATED_DURATION;
            if self.is_idle().map_err(cannot("choose a core"))? || is_last {
                return Ok(times);
            }
        }
    }
}

impl Cores {
    pub fn new() -> Result<Cores, Error> {
        let allowed = sched_getaffinity(None).map_err(cannot("list the cores"))?;
        Ok(Cores { allowed, current: sched_getcpu(), created: Instant::now() })
    }

    /// Makes an idle core the current one, if there is any, and keeps this thread off it.
    fn find_idle_core(&mut self) -> io::Result<()> {
        for _ in 0..MAX_CORE_PROBES {
            if self.is_idle()? {
                break;
            }
            let mut later = (1..=CpuSet::MAX_CPU).map(|step| (self.current + step) % CpuSet::MAX_CPU);
            self.current = later.find(|&core| self.allowed.is_set(core)).unwrap_or(self.current);
        }
        let mut others = self.allowed;
        others.unset(self.current);
        Ok(sched_setaffinity(None, if others.count() == 0 { &self.allowed } else { &others })?)
    }

    fn is_idle(&self) -> io::Result<bool> {
        pin_thread(None, self.current)?;
        let reading = time_no_ops().min(time_no_ops());
        sched_setaffinity(None, &self.allowed)?;
        Ok(RECENT_READINGS.with_borrow_mut(|readings| record_reading(readings, reading)))
    }
}

/// Returns whether `reading` is that of an idle core.
fn record_reading(readings: &mut VecDeque<Duration>, reading: Duration) -> bool {
    if readings.len() == READING_COUNT {
        readings.pop_front();
    }
    readings.push_back(reading);
    readings.iter().filter(|other| other.mul_f64(SHARED_SLOWDOWN) < reading).count() <= readings.len() / 10
}

impl Drop for Cores {
    fn drop(&mut self) {
        let _ = sched_setaffinity(None, &self.allowed);
    }
}

/// About 5 µs.
#[allow(unsafe_code)]
fn time_no_ops() -> Duration {
    let began = Instant::now();
    for _ in 0..2000 {
        // SAFETY: it does nothing.
        unsafe { asm!(".rept 64", "nop", ".endr", options(nomem, nostack, preserves_flags)) };
    }
    began.elapsed()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slowdown_is_detected_until_it_becomes_the_norm() {
        let mut readings = VecDeque::new();
        let mut free_among = |count: u64, nanos: u64| {
            (0..count)
                .filter(|index| record_reading(&mut readings, Duration::from_nanos(nanos + index % 3 * 100)))
                .count()
        };
        assert_eq!(free_among(100, 4500), 100);
        assert_eq!(free_among(60, 7000), 0);
        free_among(40, 7000);
        assert_eq!(free_among(100, 7000), 100);
    }

    #[test]
    fn affinity_is_restored() {
        let before = sched_getaffinity(None).unwrap();
        let mut cores = Cores::new().unwrap();
        cores.find_idle_core().unwrap();
        assert!(before.is_set(cores.current) && (sched_getcpu() != cores.current || before.count() == 1));
        drop(cores);
        assert_eq!(sched_getaffinity(None).unwrap(), before);
    }
}
