//! Turns what was measured at one size into rows, and labels the ones that could be misread.

use dictlab_driver::StrategyId;
use dictlab_results::{Label, Mark, Row};
use dictlab_sampler::{Calibration, Estimate, Growth, IMPRECISE_MARGIN, Series};
use dictlab_toolchain::Artifact;
use dictlab_toolchain::lab::{Events, InstructionCounts};

use crate::lazy_reference::LazyWork;

/// The strategy whose counters show whether a kernel has anything overloaded.
pub const WITNESS: StrategyId = StrategyId::Dict;

const MAX_OUTPUT_BYTES: usize = 100_000;
const MAX_SITES: usize = 40;

/// All that is known of one artifact at one size.
pub struct Measurement<'a> {
    pub calibration: &'a Calibration<'a, Artifact>,
    pub series: &'a Series,
    pub estimate: Estimate,
    pub growth: Option<Growth>,
    pub events: Option<&'a Events>,
    pub counts: Option<&'a InstructionCounts>,
}

impl Measurement<'_> {
    pub fn artifact(&self) -> &Artifact {
        self.calibration.executable
    }
}

/// What the rows of one kernel at one size share.
pub struct RowContext<'a> {
    pub kernel: &'a str,
    /// The program gets a size, arguments or standard input.
    pub has_input: bool,
    /// The dictionary calls under the witness.
    pub witness_calls: Option<u64>,
    /// For strict rows.
    pub lazy_work: Option<LazyWork>,
}

/// The first measurement is the baseline.
pub fn create_rows(context: &RowContext, all: &[Measurement]) -> Vec<Row> {
    let growths: Vec<Growth> = all.iter().filter_map(|each| each.growth).collect();
    let is_optimized_away =
        |each: &Measurement| each.growth.is_some_and(|growth| growth.is_optimized_away(&growths));
    let get_ns = |each: &Measurement| each.estimate.time_ns.geometric_mean;
    let list_own = || all.iter().filter(|each| each.artifact().lab_build().is_some());
    let fastest_ns = list_own().map(get_ns).fold(f64::INFINITY, f64::min);
    // At under one a microsecond, their cost is lost in the noise.
    let is_negligible = |event_count: u64| event_count as f64 * 1e3 < fastest_ns;
    // A few calls can still cost much, if they build the closures that the hot path then runs.
    let is_witness_slow = list_own()
        .any(|each| each.artifact().strategy_id() == Some(WITNESS) && get_ns(each) > 2.0 * fastest_ns);
    let nothing_overloaded = context.witness_calls.is_some_and(is_negligible) && !is_witness_slow;
    // Noise only adds time, and must not cause a label.
    let minimum_baseline_ns =
        all[0].series.rounds_ns.iter().copied().fold(all[0].calibration.call_ns, f64::min);
    let does_extra_work = |row: &Row, lazy: LazyWork| {
        lazy.is_exceeded_by_time(minimum_baseline_ns)
            || [context.witness_calls, row.dictionary_calls]
                .into_iter()
                .all(|calls| lazy.is_exceeded_by_calls(calls))
    };

    let create_labelled_row = |each: &Measurement| {
        let mut row = create_row(context.kernel, each);
        let labels = [
            (Label::RemovedWork, is_optimized_away(each)),
            (Label::BaselineRemovedWork, is_optimized_away(&all[0]) && !is_optimized_away(each)),
            (
                Label::ExtraWork,
                !row.peer && context.lazy_work.is_some_and(|lazy| does_extra_work(&row, lazy)),
            ),
            (Label::NothingOverloaded, nothing_overloaded && !row.peer),
            (Label::NoInput, !context.has_input),
            (Label::SizeIgnored, !growths.is_empty() && growths.iter().all(|growth| growth.is_flat())),
            (
                Label::CachedBoxes,
                row.cached_boxes > row.boxes && !row.cached_boxes.is_some_and(is_negligible),
            ),
            (Label::Imprecise, is_imprecise(each.estimate)),
        ];
        row.labels = labels.into_iter().filter_map(|(label, applies)| applies.then_some(label)).collect();
        row
    };
    all.iter().map(create_labelled_row).collect()
}

/// By the ratio, which cancels the machine's drift, or for the baseline by its time.
fn is_imprecise(Estimate { time_ns, vs_baseline }: Estimate) -> bool {
    vs_baseline.map_or(time_ns.relative_margin(), |ratio| ratio.high / ratio.ratio - 1.0) > IMPRECISE_MARGIN
}

fn create_row(kernel: &str, measurement: &Measurement) -> Row {
    let Measurement { calibration, series, estimate, events, counts, .. } = measurement;
    let artifact = measurement.artifact();
    let mut build = artifact.summary.clone();
    for function in &mut build.functions {
        function.instructions = counts.and_then(|counts| counts.by_symbol.get(&function.name).copied());
    }
    build.uncalled_bytes = events.map(|events| {
        let uncalled = build
            .functions
            .iter()
            .filter(|function| events.uncalled_specialisations.contains(&function.name));
        uncalled.map(|function| function.bytes).sum()
    });
    let count = |kind| events.map(|events| events.count(kind));
    Row {
        kernel: kernel.into(),
        size: calibration.size,
        strategy: artifact.name.clone(),
        output: truncate_output(calibration.output.strip_suffix('\n').unwrap_or(&calibration.output)),
        time_ns: estimate.time_ns,
        samples_ns: series.batches.iter().map(|batch| batch.call_ns()).collect(),
        rounds_ns: series.rounds_ns.clone(),
        processes: Some(series.rounds_ns.len() as u32),
        vs_baseline: estimate.vs_baseline,
        build,
        allocated_bytes: calibration.allocated_bytes,
        collector_share: series.collector_share(),
        peak_bytes: series.peak_bytes,
        instructions: counts.map(|counts| counts.instructions),
        indirect_calls: counts.map(|counts| counts.indirect_calls),
        dictionary_calls: count(Mark::MethodCall),
        dictionaries_built: count(Mark::DictionaryBuild),
        boxes: count(Mark::Box),
        cached_boxes: count(Mark::CachedBox),
        cells: count(Mark::Cell),
        cache_hits: count(Mark::CacheHit),
        cache_misses: count(Mark::CacheMiss),
        sites: events.iter().flat_map(|events| events.sites.iter().take(MAX_SITES).cloned()).collect(),
        labels: Vec::new(),
        peer: artifact.lab_build().is_none(),
        lazy: artifact.is_lazy,
        note: artifact.note.clone(),
    }
}

fn truncate_output(output: &str) -> String {
    match output.len() {
        0..=MAX_OUTPUT_BYTES => output.into(),
        length => {
            format!("{}… ({length} bytes in all)", &output[..output.floor_char_boundary(MAX_OUTPUT_BYTES)])
        }
    }
}

#[cfg(test)]
mod tests {
    use dictlab_results::{Interval, Ratio};

    use super::*;

    #[test]
    fn a_baseline_is_judged_by_its_time_and_another_row_by_its_ratio() {
        let time = |high| Interval { median: 1.0, geometric_mean: 1.0, low: 1.0 / high, high };
        let ratio = |high| Some(Ratio::new(1.0, 1.0 / high, high));
        let cases = [(2.32, None), (1.04, None), (1.2, ratio(1.04)), (1.04, ratio(1.06))];
        let labels =
            cases.map(|(high, vs_baseline)| is_imprecise(Estimate { time_ns: time(high), vs_baseline }));
        assert_eq!(labels, [true, false, false, true]);
    }
}
