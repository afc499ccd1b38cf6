//! Rows grouped and averaged, in the same way for the terminal and the report.

use crate::{Ratio, Results, Row};

/// The rows of one kernel at one size, which were timed together.
#[derive(Clone, Debug)]
pub struct Group<'a> {
    pub kernel: &'a str,
    pub size: Option<i64>,
    pub rows: Vec<&'a Row>,
}

impl<'a> Group<'a> {
    pub fn baseline(&self) -> Option<&'a Row> {
        self.rows.iter().copied().find(|row| row.vs_baseline.is_none())
    }

    /// The last row of that name, so that a baseline named twice is compared with its second self.
    pub fn row(&self, strategy: &str) -> Option<&'a Row> {
        self.rows.iter().copied().rfind(|row| row.strategy == strategy)
    }
}

/// One strategy against the baseline, as geometric means over the kernels.
#[derive(Clone, Debug, PartialEq)]
pub struct Mean {
    pub strategy: String,
    /// Its interval covers the noise in these kernels' times, not the choice of kernels. `None` for
    /// the baseline itself, and where no kernel is left.
    pub time: Option<Ratio>,
    /// The least and greatest time ratio in the mean.
    pub range: Option<(f64, f64)>,
    pub code: Option<f64>,
    /// How many kernels are in `time`.
    pub kernels: usize,
    /// Kernels left out of `time`, because a label on either side excludes them.
    pub left_out: Vec<String>,
}

impl Results {
    /// In the order of the file.
    pub fn groups(&self) -> Vec<Group<'_>> {
        let chunks = self.results.chunk_by(|a, b| (&a.kernel, a.size) == (&b.kernel, b.size));
        chunks
            .map(|rows| Group { kernel: &rows[0].kernel, size: rows[0].size, rows: rows.iter().collect() })
            .collect()
    }

    /// Each kernel once, at its usual size or else its largest, so that one with many sizes weighs no more.
    pub fn headline_groups(&self) -> Vec<Group<'_>> {
        let is_usual = |group: &Group| self.kernel(group.kernel).is_some_and(|k| k.size == group.size);
        let groups = self.groups();
        let kernels = groups.chunk_by(|a, b| a.kernel == b.kernel);
        kernels
            .filter_map(|sizes| sizes.iter().max_by_key(|group| (is_usual(group), group.size)).cloned())
            .collect()
    }

    /// The strategies and peers that have rows, each once, the baseline first.
    pub fn strategy_names(&self) -> Vec<&str> {
        let declared = self.strategies.iter().map(|strategy| strategy.name.as_str());
        let mut names = Vec::new();
        for name in declared.chain(self.results.iter().map(|row| row.strategy.as_str())) {
            if !names.contains(&name) && self.results.iter().any(|row| row.strategy == name) {
                names.push(name);
            }
        }
        names
    }

    /// One for each of `strategy_names`.
    pub fn means(&self) -> Vec<Mean> {
        let names = self.strategy_names();
        let groups = self.headline_groups();
        names.iter().map(|name| mean(&groups, name, names[0])).collect()
    }
}

fn mean(groups: &[Group], strategy: &str, baseline: &str) -> Mean {
    let (mut times, mut codes, mut left_out) = (Vec::new(), Vec::new(), Vec::new());
    for group in groups {
        let base = group.baseline().filter(|base| base.strategy == baseline);
        let (Some(base), Some(row)) = (base, group.row(strategy)) else { continue };
        if let (Some(bytes @ 1..), Some(base_bytes @ 1..)) = (row.build.code_bytes, base.build.code_bytes) {
            codes.push(bytes as f64 / base_bytes as f64);
        }
        match row.vs_baseline {
            Some(_) if row.labels.iter().chain(&base.labels).any(|label| label.excludes_from_means()) => {
                left_out.push(group.kernel.to_string());
            }
            Some(ratio) => times.push(ratio),
            None => {}
        }
    }
    let ratios: Vec<f64> = times.iter().map(|time| time.ratio).collect();
    // Kernels are timed apart, so their errors are independent and add in quadrature.
    let squares: f64 = times.iter().map(|time| ((time.high / time.low).ln() / 2.0).powi(2)).sum();
    let margin = (squares.sqrt() / times.len() as f64).exp();
    Mean {
        strategy: strategy.into(),
        time: geometric_mean(&ratios).map(|mean| Ratio::new(mean, mean / margin, mean * margin)),
        range: ratios.iter().copied().reduce(f64::min).zip(ratios.iter().copied().reduce(f64::max)),
        code: geometric_mean(&codes),
        kernels: times.len(),
        left_out,
    }
}

fn geometric_mean(values: &[f64]) -> Option<f64> {
    let logs: f64 = values.iter().map(|value| value.ln()).sum();
    (!values.is_empty()).then(|| (logs / values.len() as f64).exp())
}
