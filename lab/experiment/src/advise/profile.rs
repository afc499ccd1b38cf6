//! Finds each function and type that still passes a dictionary, and how hot it is.
//!
//! Note [A profile by type]
//! One generic body serves every type, so its counters cannot say which type is hot, and a generic caller
//! hides the types of its callees. The profile is therefore of a build that makes a specialisation wherever GHC
//! would not, but leaves the dictionary in it. Each specialisation then counts the calls that a pragma would save.
//! An instance's method shows only once its caller has lost the dictionary, so the profile is taken
//! again with all pragmas in, until it shows nothing new.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use dictlab_core::{Lineage, Name};
use dictlab_driver::{self as driver, Decision, Policy, Split, Strategy, Survey};
use dictlab_results::advice::Candidate;

use super::pragma::{INLINABLE, Wordings};
use super::sources::Edit;
use super::trials::Trials;
use crate::Error;
use dictlab_toolchain::lab::{InstrumentedBuild, convert_span};

/// Polymorphic recursion shows a larger type in every profile.
const MAX_PROFILES: usize = 4;

/// A function, and the types that it is a specialisation for.
type Specialization = (Name, Vec<String>);

#[derive(Default)]
pub struct Profile {
    /// Hottest first.
    pub candidates: Vec<Candidate>,
    /// One for each of `Trials::edits`.
    pub pragmas: Vec<Facts>,
}

#[derive(Default)]
pub struct Facts {
    pub dictionary_calls: u64,
    /// The pragmas of the functions through which calls reach it, however indirectly.
    pub callers: BTreeSet<usize>,
    pub note: Option<String>,
    functions: BTreeSet<Name>,
}

struct Splitting(Arc<dyn Policy>);

impl Policy for Splitting {
    fn decide(&self, candidate: &driver::Candidate) -> Decision {
        match self.0.decide(candidate) {
            Decision::Keep(_) if candidate.is_overloaded => Decision::Split,
            decision => decision,
        }
    }

    fn compiles_modules_apart(&self) -> bool {
        self.0.compiles_modules_apart()
    }
}

impl Profile {
    /// Also fills `trials.edits`.
    pub fn collect(trials: &mut Trials) -> Result<Profile, Error> {
        let instantiation = trials.strategy.instantiation.clone().map(|ghc| Arc::new(Splitting(ghc)) as _);
        let splitting = Strategy { instantiation, ..trials.strategy.clone() };
        let mut profile = Profile::default();
        for _ in 0..MAX_PROFILES {
            let checked = trials.check(&trials.edits.iter().collect::<Vec<_>>())?;
            let counting = InstrumentedBuild::build(&checked, &splitting)?;
            let known = trials.edits.len();
            profile.add_candidates(trials, &counting)?;
            if trials.edits.len() == known {
                break;
            }
        }
        profile.candidates.sort_by_key(|candidate| std::cmp::Reverse(candidate.dictionary_calls));
        Ok(profile)
    }

    fn add_candidates(&mut self, trials: &mut Trials, counting: &InstrumentedBuild) -> Result<(), Error> {
        let survey = counting.survey();
        // Each new signature, with the specialisations that it covers.
        let mut found: BTreeMap<_, (Wordings, Vec<Specialization>)> = BTreeMap::new();
        let edits = Vec::from_iter(&trials.edits);
        for split in &survey.splits {
            let Some((span, outline)) = trials.sources.find_original_span(split.span, &edits) else {
                continue;
            };
            let Some(place) = convert_span(span) else { continue };
            let split = Split { span, ..split.clone() };
            let wordings = Wordings::new(&split, outline);
            if !self.candidates.iter().any(|old| old.place == place && old.signature == wordings.signature) {
                let key = (place, wordings.signature.clone());
                found
                    .entry(key)
                    .or_insert((wordings, Vec::new()))
                    .1
                    .push(identify_specialization(&split.copy));
            }
        }
        if found.is_empty() {
            return Ok(());
        }
        let edits =
            select_valid_wordings(trials, &found.values().map(|(wordings, _)| wordings).collect::<Vec<_>>())?;
        let calls = counting.count_calls_by_specialisation(trials.size)?;
        let graph = Graph::new(survey);
        let split: BTreeSet<Specialization> =
            found.values().flat_map(|(_, specializations)| specializations.clone()).collect();

        let known = trials.edits.len();
        let mut pragma_of = BTreeMap::new();
        for (((place, signature), (_, specializations)), edit) in found.into_iter().zip(edits) {
            let helpers =
                Graph::find_reachable(&graph.callees, &specializations, |callee| !split.contains(callee));
            let dictionary_calls =
                helpers.iter().filter_map(|specialization| calls.get(specialization)).sum();
            let pragma = edit.as_ref().map(|edit| edit.text.clone());
            if let Some(edit) = edit {
                let index = trials.edits.iter().position(|old| *old == edit).unwrap_or_else(|| {
                    self.pragmas.push(Facts::default());
                    trials.edits.push(edit.clone());
                    trials.edits.len() - 1
                });
                let facts = &mut self.pragmas[index];
                facts.dictionary_calls += dictionary_calls;
                facts.functions.extend(specializations.iter().map(|(function, _)| *function));
                if edit.text.starts_with(INLINABLE) {
                    facts.note = Some(format!(
                        "it is INLINABLE, since `{signature}` names a type or needs an instance that is out of scope there"
                    ));
                }
                pragma_of.extend(specializations.into_iter().map(|specialization| (specialization, index)));
            }
            self.candidates.push(Candidate { signature, place, dictionary_calls, pragma });
        }
        for (specialization, &index) in &pragma_of {
            for caller in
                Graph::find_reachable(&graph.callers, std::slice::from_ref(specialization), |_| true)
            {
                // The specialisation that an earlier pragma made is known only by its function.
                let earlier: Vec<usize> =
                    (0..known).filter(|&old| self.pragmas[old].functions.contains(&caller.0)).collect();
                self.pragmas[index].callers.extend(pragma_of.get(&caller).into_iter().chain(&earlier));
            }
        }
        Ok(())
    }
}

/// For each, the first wording that the type checker accepts.
fn select_valid_wordings(trials: &Trials, all: &[&Wordings]) -> Result<Vec<Option<Edit>>, Error> {
    let accepts = |edits: &[&Edit]| match trials.check(edits) {
        Err(Error::Compile(_)) => Ok(false),
        outcome => outcome.map(|_| true),
    };
    if let [one] = all {
        for edit in &one.edits {
            if accepts(&[edit])? {
                return Ok(vec![Some(edit.clone())]);
            }
        }
        return Ok(vec![None]);
    }
    // Most often the first wordings all hold, and one check shows it.
    let firsts = all.iter().map(|wordings| wordings.edits.first());
    if accepts(&firsts.clone().flatten().collect::<Vec<_>>())? {
        return Ok(firsts.map(|edit| edit.cloned()).collect());
    }
    let (front, back) = all.split_at(all.len() / 2);
    let (front, back) =
        rayon::join(|| select_valid_wordings(trials, front), || select_valid_wordings(trials, back));
    Ok([front?, back?].concat())
}

fn identify_specialization(lineage: &Lineage) -> Specialization {
    (lineage.source, lineage.types.clone())
}

type Edges = BTreeMap<Specialization, BTreeSet<Specialization>>;

#[derive(Default)]
struct Graph {
    callees: Edges,
    callers: Edges,
}

impl Graph {
    fn new(survey: &Survey) -> Graph {
        let mut graph = Graph::default();
        for (caller, callee) in &survey.calls {
            graph
                .callees
                .entry(identify_specialization(caller))
                .or_default()
                .insert(identify_specialization(callee));
            graph
                .callers
                .entry(identify_specialization(callee))
                .or_default()
                .insert(identify_specialization(caller));
        }
        graph
    }

    /// `start`, and all that it leads to through specialisations that `passes`.
    fn find_reachable(
        edges: &Edges,
        start: &[Specialization],
        passes: impl Fn(&Specialization) -> bool,
    ) -> BTreeSet<Specialization> {
        let (mut reached, mut unvisited) = (BTreeSet::new(), start.to_vec());
        while let Some(specialization) = unvisited.pop() {
            if reached.insert(specialization.clone()) {
                unvisited.extend(
                    edges.get(&specialization).into_iter().flatten().filter(|next| passes(next)).cloned(),
                );
            }
        }
        reached
    }
}
