//! Intervals for times and ratios.
//!
//! Note [The unit of replication]
//! Batches from one process share its addresses and its order of functions, so they agree with each other
//! far better than with another process. Treating them as independent would find differences between two
//! copies of one program. So a round (one fresh process for each executable) gives each executable one
//! number, and intervals are Student's t over rounds. The numbers are logarithms, and a ratio is taken
//! within each round, which cancels whatever slowed the whole round.
//!
//! Note [Early stopping]
//! Looking after every round and stopping at a pleasing interval would make it miss more often than it
//! claims. Instead the 1% chance of a miss is shared out beforehand: a tenth to each of five interim
//! analyses, and half to the final one when the time is spent. The chance that any of them misses is then at most
//! 1%, whichever is reported.

use dictlab_results::{Interval, Ratio};
use statrs::distribution::{ContinuousCDF, StudentsT};
use statrs::statistics::{Data, Median, Statistics};

pub const CONFIDENCE: f64 = 0.99;

/// A wider interval than this fraction of its estimate is labelled imprecise.
pub const IMPRECISE_MARGIN: f64 = 0.05;

/// Sampling goes on to this many rounds even if the time is spent.
const MIN_ROUNDS: usize = 5;

/// The numbers of rounds after which sampling may stop early.
const INTERIM_ROUND_COUNTS: [usize; 5] = [8, 13, 21, 40, 100];

/// An interim or final analysis of the samples, with its share of the significance level.
#[derive(Clone, Copy, Debug)]
pub struct Analysis {
    alpha: f64,
}

impl Analysis {
    const INTERIM: Analysis =
        Analysis { alpha: (1.0 - CONFIDENCE) / 2.0 / INTERIM_ROUND_COUNTS.len() as f64 };
    const FINAL: Analysis = Analysis { alpha: (1.0 - CONFIDENCE) / 2.0 };

    /// The analysis to report if sampling should stop now. `times` has each executable's time in each
    /// round, the baseline's first.
    pub fn decide_stop(times: &[&[f64]], precision: f64, is_budget_spent: bool) -> Option<Analysis> {
        let rounds = times[0].len();
        if is_budget_spent && rounds >= MIN_ROUNDS {
            return Some(Analysis::FINAL);
        }
        let analysis = Analysis::INTERIM;
        let is_precise = |ratio: Ratio| {
            // A gap of a quarter or more needs less precision to be read rightly.
            let allowance = if ratio.low > 1.25 || ratio.high < 0.8 { 2.0 } else { 1.0 };
            ratio.high / ratio.ratio - 1.0 <= precision * allowance
        };
        let has_converged = || {
            let baseline_limit =
                if times.len() == 1 { 2.0 * precision } else { precision.max(IMPRECISE_MARGIN) };
            analysis.estimate_time(times[0]).relative_margin() <= baseline_limit
                && times[1..].iter().all(|other| is_precise(analysis.estimate_ratio(other, times[0])))
        };
        (INTERIM_ROUND_COUNTS.contains(&rounds) && has_converged()).then_some(analysis)
    }

    pub fn estimate_time(self, rounds: &[f64]) -> Interval {
        let logs: Vec<f64> = rounds.iter().map(|time| time.ln()).collect();
        let (centre, margin) = ((&logs).mean(), self.compute_margin(&logs));
        Interval {
            median: Data::new(rounds.to_vec()).median(),
            geometric_mean: centre.exp(),
            low: (centre - margin).exp(),
            high: (centre + margin).exp(),
        }
    }

    pub fn estimate_ratio(self, rounds: &[f64], baseline: &[f64]) -> Ratio {
        let ratios: Vec<f64> = rounds.iter().zip(baseline).map(|(time, base)| time / base).collect();
        let Interval { geometric_mean, low, high, .. } = self.estimate_time(&ratios);
        Ratio::new(geometric_mean, low, high)
    }

    /// Centred on the difference of the two reported times, so that a chain of differences adds up.
    pub fn estimate_difference(self, rounds: &[f64], baseline: &[f64]) -> Interval {
        let differences: Vec<f64> = rounds.iter().zip(baseline).map(|(time, base)| time - base).collect();
        let (time, base, margin) =
            (self.estimate_time(rounds), self.estimate_time(baseline), self.compute_margin(&differences));
        let centre = time.geometric_mean - base.geometric_mean;
        Interval {
            median: time.median - base.median,
            geometric_mean: centre,
            low: centre - margin,
            high: centre + margin,
        }
    }

    fn compute_margin(self, values: &[f64]) -> f64 {
        let count = values.len() as f64;
        let student = StudentsT::new(0.0, 1.0, count - 1.0).expect("there are several rounds");
        student.inverse_cdf(1.0 - self.alpha / 2.0) * values.std_dev() / count.sqrt()
    }
}

#[cfg(test)]
mod tests {
    use dictlab_results::Verdict;
    use rand::{RngExt, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;

    /// One whole measurement of a simulated machine, whose speed drifts and whose layouts are good or bad.
    fn simulate(random: &mut ChaCha8Rng, truth: f64, layout_cost: f64, max_rounds: usize) -> Ratio {
        let mut times = [Vec::new(), Vec::new()];
        loop {
            let drift = random.random_range(1.0..1.0 + layout_cost + 0.02);
            for (rounds, work) in times.iter_mut().zip([1.0, truth]) {
                let layout = if random.random_bool(0.3) { 1.0 + layout_cost } else { 1.0 };
                rounds.push(work * drift * layout * random.random_range(0.98..1.02));
            }
            if let Some(analysis) =
                Analysis::decide_stop(&[&times[0], &times[1]], 0.02, times[0].len() >= max_rounds)
            {
                return analysis.estimate_ratio(&times[1], &times[0]);
            }
        }
    }

    #[test]
    fn intervals_cover_the_truth_in_spite_of_early_stopping() {
        let mut random = ChaCha8Rng::seed_from_u64(1);
        for (truth, layout_cost, max_rounds) in
            [(1.0, 0.0, 50), (1.0, 0.05, 50), (1.0, 0.3, 12), (7.0, 0.05, 30)]
        {
            let runs = (0..1500).map(|_| simulate(&mut random, truth, layout_cost, max_rounds));
            let misses = runs.filter(|ratio| !(ratio.low..=ratio.high).contains(&truth)).count();
            assert!(misses <= 15, "{misses} misses of {truth} with layouts costing {layout_cost}");
        }
    }

    #[test]
    fn three_percent_is_found() {
        let mut random = ChaCha8Rng::seed_from_u64(2);
        let runs = (0..200).map(|_| simulate(&mut random, 1.03, 0.03, 30));
        assert!(runs.filter(|ratio| ratio.verdict == Verdict::Slower).count() >= 180);
    }

    #[test]
    fn the_median_and_the_geometric_mean_are_distinct() {
        let time = Analysis::FINAL.estimate_time(&[1.0, 1.0, 1.0, 1.0, 32.0]);
        assert!(time.median == 1.0 && (time.geometric_mean - 2.0).abs() < 1e-9, "{time:?}");
    }

    #[test]
    fn the_margin_is_students() {
        // A table gives 5.598 for four degrees of freedom and 0.5% in the two tails.
        let margin = Analysis::FINAL.compute_margin(&[1.0, 2.0, 3.0, 4.0, 5.0]);
        assert!((margin / 0.5_f64.sqrt() - 5.598).abs() < 0.001, "{margin}");
    }
}
