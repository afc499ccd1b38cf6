//! Exact counts for the builds that ran. A count that fails leaves a null and a note: the times still hold.

use std::collections::BTreeMap;

use dictlab_toolchain::Artifact;
use dictlab_toolchain::lab::{Events, InstructionCounts};
use rayon::prelude::*;

use super::{Builds, Session};
use crate::Error;
use crate::rows::WITNESS;

impl Session<'_> {
    /// By strategy name. The witness is counted whether or not it has a row.
    pub(super) fn count_events(
        &mut self,
        builds: &Builds,
        timed: &[&Artifact],
        size: Option<i64>,
    ) -> Result<BTreeMap<String, Events>, Error> {
        let is_needed = |name: &str| {
            timed
                .iter()
                .any(|each| each.lab_build().is_some() && (each.name == name || name == WITNESS.name()))
        };
        let needed = builds.instrumented.par_iter().filter(|(name, _)| is_needed(name));
        let outcomes = needed.map(|(name, build)| (name, build.count_events(size))).collect();
        self.collect_counts(outcomes, "Dictionary calls and boxes")
    }

    pub(super) fn count_instructions(
        &mut self,
        timed: &[&Artifact],
        size: Option<i64>,
    ) -> Result<BTreeMap<String, InstructionCounts>, Error> {
        if !self.plan.counts {
            return Ok(BTreeMap::new());
        }
        (self.report_progress)("counting instructions");
        let outcomes = timed
            .par_iter()
            .filter_map(|each| Some((&each.name, each.lab_build()?.count_instructions(size))))
            .collect();
        self.collect_counts(outcomes, "Instructions and indirect calls")
    }

    fn collect_counts<T>(
        &mut self,
        outcomes: Vec<(&String, Result<T, Error>)>,
        description: &str,
    ) -> Result<BTreeMap<String, T>, Error> {
        self.lab.cancellation.check_cancelled()?;
        let mut counts = BTreeMap::new();
        for (strategy, outcome) in outcomes {
            match outcome {
                Ok(count) => drop(counts.insert(strategy.clone(), count)),
                Err(error) => {
                    let reason = error.to_string().lines().take(3).collect::<Vec<_>>().join(" ");
                    let kernel = &self.kernel.name;
                    self.notes.push(format!(
                        "{description} were not counted for {kernel} under {strategy}: {reason}"
                    ));
                }
            }
        }
        Ok(counts)
    }
}
