//! What changed between two runs.
//!
//! Note [Times from two runs]
//! Two runs are not interleaved, so whatever else differed between them (the load, the clock speed) is
//! in their times and not in their intervals. A regression is therefore judged by instructions where both
//! runs have them. Failing that it is judged by time, but only on one machine and only by as much as the
//! two intervals are apart. Code size and allocation are exact, and always count.

use crate::{Results, Row};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Metric {
    Time,
    Instructions,
    Allocation,
    Code,
}

impl Metric {
    pub const ALL: [Metric; 4] = [Metric::Time, Metric::Instructions, Metric::Allocation, Metric::Code];

    pub fn title(self) -> &'static str {
        match self {
            Metric::Time => "time",
            Metric::Instructions => "instructions",
            Metric::Allocation => "allocation",
            Metric::Code => "code",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Change {
    pub metric: Metric,
    pub old: f64,
    pub new: f64,
    /// The growth that is beyond doubt, as a fraction: negative for a fall, 0 within the noise.
    pub certain: f64,
    /// Whether a regression is judged by it: see Note [Times from two runs].
    pub judged: bool,
}

#[derive(Clone, Debug)]
pub struct Pair<'a> {
    pub old: &'a Row,
    pub new: &'a Row,
    pub changes: Vec<Change>,
}

impl Pair<'_> {
    pub fn regressions(&self, percent: f64) -> impl Iterator<Item = &Change> {
        // The allowance keeps rounding from putting a change of exactly `percent` above it.
        self.changes.iter().filter(move |change| change.judged && change.certain * 100.0 > percent + 1e-9)
    }
}

/// Why a row of the old run has no counterpart in the new one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mismatch {
    /// The new run has the row only at this other size.
    Size(Option<i64>),
    /// One row is lazy and the other strict.
    Evaluation,
    /// The new run records a failure for it.
    Failed,
    Missing,
}

#[derive(Clone, Copy, Debug)]
pub struct Incomparable<'a> {
    pub old: &'a Row,
    pub mismatch: Mismatch,
}

#[derive(Clone, Debug)]
pub struct Comparison<'a> {
    pub pairs: Vec<Pair<'a>>,
    /// Each of these may hide a regression.
    pub incomparable: Vec<Incomparable<'a>>,
    pub only_new: Vec<&'a Row>,
    pub same_machine: bool,
}

/// Pairs rows of equal kernel, strategy, evaluation and size. Rows left over pair across sizes, for code
/// size alone, and are also listed as incomparable.
pub fn compare<'a>(old: &'a Results, new: &'a Results) -> Comparison<'a> {
    let same_machine = (&old.machine.cpu, old.machine.cores) == (&new.machine.cpu, new.machine.cores);
    let mut only_old: Vec<&Row> = old.results.iter().collect();
    let mut only_new: Vec<&Row> = new.results.iter().collect();
    let (mut pairs, mut incomparable) = (Vec::new(), Vec::new());
    for any_size in [false, true] {
        only_old.retain(|&old| {
            let index = only_new.iter().position(|new| {
                (&old.kernel, &old.strategy) == (&new.kernel, &new.strategy)
                    && (any_size || old.size == new.size)
            });
            let Some(new) = index.map(|index| only_new.remove(index)) else { return true };
            if old.lazy != new.lazy {
                incomparable.push(Incomparable { old, mismatch: Mismatch::Evaluation });
            } else {
                pairs.push(Pair { old, new, changes: compute_changes(old, new, same_machine) });
            }
            incomparable.extend(any_size.then_some(Incomparable { old, mismatch: Mismatch::Size(new.size) }));
            false
        });
    }
    for old in only_old {
        let has_failed = new.failures.iter().any(|failure| {
            failure.kernel == old.kernel && failure.size.is_none_or(|size| old.size == Some(size))
        });
        let mismatch = if has_failed { Mismatch::Failed } else { Mismatch::Missing };
        incomparable.push(Incomparable { old, mismatch });
    }
    Comparison { pairs, incomparable, only_new, same_machine }
}

fn compute_changes(old: &Row, new: &Row, same_machine: bool) -> Vec<Change> {
    let exact = |metric, figure: fn(&Row) -> Option<u64>| {
        let (old, new) = (figure(old)? as f64, figure(new)? as f64);
        let certain = if old == new { 0.0 } else { new / old - 1.0 };
        Some(Change { metric, old, new, certain, judged: true })
    };
    let code = exact(Metric::Code, |row| row.build.code_bytes);
    if old.size != new.size {
        return code.into_iter().collect();
    }
    let instructions = exact(Metric::Instructions, |row| row.instructions);
    let (before, after) = (old.time_ns, new.time_ns);
    let time = same_machine.then(|| Change {
        metric: Metric::Time,
        old: before.geometric_mean,
        new: after.geometric_mean,
        certain: (after.low / before.high - 1.0).max(0.0) + (after.high / before.low - 1.0).min(0.0),
        judged: instructions.is_none(),
    });
    let allocation = exact(Metric::Allocation, |row| row.allocated_bytes);
    [time, instructions, allocation, code].into_iter().flatten().collect()
}
