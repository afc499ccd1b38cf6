//! Counting dictionary calls and boxes, in a build of its own so that no counter sits in timed code.

use std::collections::{BTreeMap, BTreeSet};

use dictlab_core::Name;
use dictlab_driver::{Request, Strategy, Survey};
use dictlab_low::Kind;
use dictlab_results::{Mark, Site};
use dictlab_sampler::{Placement, Worker};

use super::{LabProgram, convert_span};
use crate::{Error, Workload};

pub struct InstrumentedBuild(LabProgram);

pub struct Events {
    /// What happened in one call, most frequent first.
    pub sites: Vec<Site>,
    /// The symbols of the specialisations that were never entered, which a JIT would not have compiled.
    pub uncalled_specialisations: BTreeSet<String>,
}

impl InstrumentedBuild {
    pub fn build(workload: &Workload, strategy: &Strategy) -> Result<InstrumentedBuild, Error> {
        let request = Request { instrument: true, ..Request::new(workload.entry) };
        LabProgram::build(workload, strategy, &request).map(InstrumentedBuild)
    }

    pub fn survey(&self) -> &Survey {
        &self.0.built.survey
    }

    fn spawn(&self) -> Result<Worker, Error> {
        let config = self.0.config.runner_config();
        // This build is not optimised.
        Ok(self.0.spawn(&config.with_timeout(config.timeout * 10), Placement::default())?)
    }

    /// For each source name and the types that it was specialised for.
    pub fn count_calls_by_specialisation(
        &self,
        size: Option<i64>,
    ) -> Result<BTreeMap<(Name, Vec<String>), u64>, Error> {
        let (program, mut worker) = (&self.0.built.program, self.spawn()?);
        // The first call also evaluates constants.
        worker.read_counters(size)?;
        let mut totals = BTreeMap::new();
        for (counter, count) in program.counters.iter().zip(worker.read_counters(size)?) {
            if counter.origin.kind == Kind::MethodCall {
                let function = &program.functions[counter.function.index()];
                *totals.entry((function.source_name, function.types.clone())).or_default() += count;
            }
        }
        Ok(totals)
    }

    pub fn count_events(&self, size: Option<i64>) -> Result<Events, Error> {
        let (program, mut worker) = (&self.0.built.program, self.spawn()?);
        // The first call also evaluates constants, which later calls find ready.
        let first_call = program.counters.iter().zip(worker.read_counters(size)?);
        let unentered =
            first_call.filter(|(counter, count)| counter.origin.kind == Kind::Entry && *count == 0);
        let uncalled = unentered.map(|(counter, _)| &program.functions[counter.function.index()]);
        let uncalled_specialisations =
            uncalled.filter(|f| !f.types.is_empty()).map(|f| f.symbol.clone()).collect();

        let mut totals = BTreeMap::new();
        for (counter, count) in program.counters.iter().zip(worker.read_counters(size)?) {
            if let (Some(kind), 1..) = (convert_kind(counter.origin.kind), count) {
                let function = program.functions[counter.function.index()].source_name.to_string();
                *totals.entry((kind, function, convert_span(counter.origin.span))).or_default() += count;
            }
        }
        let site = |((kind, function, place), count)| Site { kind, count, function, place };
        let mut sites: Vec<Site> = totals.into_iter().map(site).collect();
        sites.sort_by_key(|site| std::cmp::Reverse(site.count));
        Ok(Events { sites, uncalled_specialisations })
    }
}

impl Events {
    pub fn count(&self, kind: Mark) -> u64 {
        self.sites.iter().filter(|site| site.kind == kind).map(|site| site.count).sum()
    }
}

pub fn convert_kind(kind: Kind) -> Option<Mark> {
    Some(match kind {
        Kind::Plain | Kind::Entry => return None,
        Kind::MethodCall => Mark::MethodCall,
        Kind::ClosureCall => Mark::ClosureCall,
        Kind::DictionaryLoad => Mark::DictionaryLoad,
        Kind::DictionaryBuild => Mark::DictionaryBuild,
        Kind::Box => Mark::Box,
        Kind::CachedBox => Mark::CachedBox,
        Kind::Unbox => Mark::Unbox,
        Kind::Allocation => Mark::Allocation,
        Kind::Cell => Mark::Cell,
        Kind::CacheHit => Mark::CacheHit,
        Kind::CacheMiss => Mark::CacheMiss,
    })
}
