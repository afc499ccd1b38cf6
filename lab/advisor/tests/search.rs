//! The search, against a backend whose times are a formula.

use std::collections::BTreeSet;
use std::convert::Infallible;

use dictlab_advisor::{AdviceBackend, Candidate, CandidateId, Measurement, PragmaSet, find_advice};
use dictlab_results::Ratio;
use dictlab_results::advice::{Advice, Point, Pragma, Useless};

/// The work that no pragma removes.
const FIXED_WORK: u64 = 1000;

/// A function's overhead disappears when it and its caller, if any, both have their pragmas.
struct Function {
    overhead: u64,
    bytes: i64,
    caller: Option<usize>,
}

#[derive(Default)]
struct FakeBackend {
    functions: Vec<Function>,
    /// The overhead that each existing pragma saves.
    existing_savings: Vec<u64>,
    max_builds: Option<usize>,
    counted: BTreeSet<(PragmaSet, Vec<usize>)>,
    timed: BTreeSet<PragmaSet>,
}

impl FakeBackend {
    fn new(functions: &[(u64, i64, Option<usize>)]) -> FakeBackend {
        let functions =
            functions.iter().map(|&(overhead, bytes, caller)| Function { overhead, bytes, caller });
        FakeBackend { functions: functions.collect(), ..FakeBackend::default() }
    }

    fn compute_work(&self, set: &PragmaSet) -> u64 {
        let is_specialized = |index: usize| {
            [Some(index), self.functions[index].caller]
                .into_iter()
                .flatten()
                .all(|id| set.contains(&CandidateId(id)))
        };
        let remaining = (0..self.functions.len()).filter(|&index| !is_specialized(index));
        FIXED_WORK + remaining.map(|index| self.functions[index].overhead).sum::<u64>()
    }

    fn count_builds(&self) -> usize {
        self.counted.len() + self.timed.iter().filter(|set| !set.is_empty()).count()
    }

    fn advise(&mut self, budget: Option<u64>) -> (Vec<usize>, Advice) {
        let Ok(recommendation) = find_advice(self, budget);
        (recommendation.pragmas.iter().map(|id| id.0).collect(), recommendation.advice)
    }
}

impl AdviceBackend for FakeBackend {
    type Error = Infallible;

    fn find_candidates(&mut self) -> Result<Vec<Candidate>, Infallible> {
        let candidates = self.functions.iter().enumerate().map(|(index, function)| Candidate {
            pragma: Pragma { text: format!("P{index}"), ..Pragma::default() },
            weight: function.overhead,
            prerequisites: function.caller.into_iter().map(CandidateId).collect(),
        });
        Ok(candidates.collect())
    }

    fn list_existing_pragmas(&self) -> Vec<Useless> {
        (0..self.existing_savings.len() as u32).map(|line| Useless { line, ..Useless::default() }).collect()
    }

    fn count_overhead(&mut self, added: &PragmaSet, removed: &[usize]) -> Result<Option<u64>, Infallible> {
        self.counted.insert((added.clone(), removed.into()));
        Ok(Some(
            self.compute_work(added) + removed.iter().map(|&index| self.existing_savings[index]).sum::<u64>(),
        ))
    }

    fn measure_sets(&mut self, sets: &[PragmaSet]) -> Result<Vec<Measurement>, Infallible> {
        self.timed.extend(sets.iter().cloned());
        let measure_set = |set: &PragmaSet| {
            let added_bytes: i64 = set.iter().map(|id| self.functions[id.0].bytes).sum();
            let speedup = self.compute_work(&sets[0]) as f64 / self.compute_work(set) as f64;
            let speedup_interval = Some(Ratio::new(speedup, speedup * 0.99, speedup * 1.01));
            let point = Point { added_bytes, speedup, speedup_interval, ..Point::default() };
            Measurement { point, code_hash: added_bytes as u64 }
        };
        Ok(sets.iter().map(measure_set).collect())
    }

    fn estimate_remaining_builds(&self) -> usize {
        self.max_builds.map_or(usize::MAX, |limit| limit.saturating_sub(self.count_builds()))
    }
}

#[test]
fn keeps_the_cold_caller_of_a_hot_function() {
    let (pragmas, advice) =
        FakeBackend::new(&[(9000, 100, Some(1)), (1, 50, None), (5, 700, None)]).advise(None);
    assert_eq!(pragmas, [0, 1]);
    assert_eq!(
        Vec::from_iter(advice.pragmas.iter().map(|pragma| (&*pragma.text, pragma.bytes))),
        [("P1", 50), ("P0", 100)]
    );
    assert_eq!((advice.added_bytes, advice.everything.unwrap().added_bytes), (150, 850));
    let total_gain: f64 = advice.pragmas.iter().map(|pragma| pragma.gain).sum();
    assert!((total_gain - (1.0 - 1.0 / advice.speedup)).abs() < 1e-9);
}

#[test]
fn advises_nothing_without_a_gain() {
    for functions in [&[][..], &[(0, 100, None)], &[(20, 100, None)]] {
        let (pragmas, advice) = FakeBackend::new(functions).advise(None);
        assert_eq!((pragmas, advice.speedup, advice.added_bytes), (vec![], 1.0, 0));
    }
}

#[test]
fn finds_the_best_subset_within_each_budget() {
    let functions =
        [(4000, 900, None), (3000, 100, None), (2000, 200, None), (1000, 400, None), (500, 50, None)];
    for (budget, expected) in [(0, &[][..]), (120, &[1]), (350, &[1, 2, 4]), (1250, &[0, 1, 2, 4])] {
        assert_eq!(FakeBackend::new(&functions).advise(Some(budget)).0, expected, "budget {budget}");
    }
}

#[test]
fn bounds_the_builds_for_many_candidates() {
    let functions =
        Vec::from_iter((0..300).map(|index| (if index < 100 { 1000 } else { 1 }, 100 + index, None)));
    let mut backend = FakeBackend::new(&functions);
    let (pragmas, advice) = backend.advise(None);
    assert!(advice.speedup > 30.0 && pragmas.len() <= 105, "{} pragmas, {}x", pragmas.len(), advice.speedup);
    assert!(backend.count_builds() <= 55, "{} builds", backend.count_builds());
}

#[test]
fn answers_within_the_build_limit() {
    let functions = Vec::from_iter((0..10).map(|index| (1000, 100 + index, None)));
    let mut backend = FakeBackend { max_builds: Some(6), ..FakeBackend::new(&functions) };
    let (pragmas, advice) = backend.advise(None);
    assert_eq!((pragmas.len(), backend.count_builds()), (10, 6));
    assert!(advice.notes.iter().any(|note| note.contains("--time-limit")));
}

#[test]
fn names_only_the_existing_pragmas_that_save_nothing() {
    let mut backend = FakeBackend { existing_savings: vec![0, 800, 0, 2], ..FakeBackend::default() };
    let useless = backend.advise(None).1.useless;
    assert_eq!(
        Vec::from_iter(useless.iter().map(|pragma| (pragma.line, pragma.events_saved))),
        [(0, 0), (2, 0), (3, 2)]
    );
}
