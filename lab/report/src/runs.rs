//! Queries on a run that several pages share.

use std::collections::BTreeSet;

use dictlab_results::{Group, Ratio, Results, Row};

/// A kernel at the size that stands for it in tables and means.
pub fn find_headline_group<'a>(run: &'a Results, kernel: &str) -> Option<Group<'a>> {
    run.headline_groups().into_iter().find(|group| group.kernel == kernel)
}

pub fn is_peer(run: &Results, strategy: &str) -> bool {
    run.results.iter().any(|row| row.peer && row.strategy == strategy)
}

/// The baseline and the lab's own strategies. Peers have a section of their own.
pub fn list_lab_strategies(run: &Results) -> Vec<&str> {
    let names = run.strategy_names().into_iter().enumerate();
    names.filter(|&(index, name)| index == 0 || !is_peer(run, name)).map(|(_, name)| name).collect()
}

pub fn get_baseline(run: &Results) -> &str {
    run.strategy_names().first().copied().unwrap_or_default()
}

pub fn compute_code_ratio(group: &Group, strategy: &str) -> Option<f64> {
    let get_bytes = |row: &Row| row.build.code_bytes.filter(|&bytes| bytes > 0);
    Some(get_bytes(group.row(strategy)?)? as f64 / get_bytes(group.baseline()?)? as f64)
}

/// The ratios that the means leave out, as (kernel, strategy). Charts and sentences leave out the same.
pub struct Exclusions(BTreeSet<(String, String)>);

impl Exclusions {
    pub fn new(run: &Results) -> Exclusions {
        let pairs = run
            .means()
            .into_iter()
            .flat_map(|mean| mean.left_out.into_iter().map(move |kernel| (kernel, mean.strategy.clone())));
        Exclusions(pairs.collect())
    }

    pub fn contains(&self, kernel: &str, strategy: &str) -> bool {
        self.0.contains(&(kernel.into(), strategy.into()))
    }

    pub fn contains_kernel(&self, kernel: &str) -> bool {
        self.0.iter().any(|(excluded, _)| excluded == kernel)
    }

    /// The time of `strategy` over the baseline's, unless it is excluded.
    pub fn get_time_ratio(&self, group: &Group, strategy: &str) -> Option<Ratio> {
        group.row(strategy)?.vs_baseline.filter(|_| !self.contains(group.kernel, strategy))
    }
}
