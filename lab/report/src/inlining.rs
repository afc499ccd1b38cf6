//! Finds the code of a definition that has no function of its own.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use dictlab_results::{Code, Kernel, Place};
use serde::Serialize;

use crate::listing::{self, Stage};

/// The function that a definition was inlined into.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct InlineSite {
    /// Into `Code::functions`.
    pub function_index: usize,
    /// The lines that come from the definition. Empty if the function is only its nearest caller.
    pub line_indices: Vec<usize>,
}

/// The definition that each line of Haskell belongs to.
pub struct SourceMap<'a> {
    starts: BTreeMap<&'a Place, &'a str>,
    definitions: BTreeSet<&'a str>,
    callers: BTreeMap<&'a str, BTreeSet<&'a str>>,
    /// The locations that occur in their own definition's code under some strategy. Any other may
    /// belong to a definition that no strategy kept.
    confirmed: BTreeSet<&'a Place>,
}

impl<'a> SourceMap<'a> {
    pub fn new(kernel: &'a Kernel) -> SourceMap<'a> {
        let listings = || kernel.code.iter().flat_map(|code| &code.functions);
        let mut map = SourceMap {
            starts: listings()
                .filter_map(|listing| Some((listing.place.as_ref()?, &*listing.source_name)))
                .collect(),
            definitions: listings().map(|listing| &*listing.source_name).collect(),
            callers: collect_callers(kernel),
            confirmed: BTreeSet::new(),
        };
        for listing in listings() {
            let lines = Stage::ALL.into_iter().flat_map(|stage| stage.get_lines(listing));
            for location in lines.filter_map(|line| line.place.as_ref()).chain(&listing.place) {
                if map.find_preceding_definition(location) == Some(&listing.source_name) {
                    map.confirmed.insert(location);
                }
            }
        }
        map
    }

    fn find_preceding_definition(&self, location: &Place) -> Option<&'a str> {
        let (start, &definition) = self.starts.range::<Place, _>(..=location).next_back()?;
        (start.file == location.file).then_some(definition)
    }

    /// For each definition, the function of `code` that has most of its lines at `stage`.
    fn locate_definitions(&self, code: &Code, stage: Stage) -> BTreeMap<&'a str, InlineSite> {
        let mut sites: BTreeMap<&str, InlineSite> = BTreeMap::new();
        for (function_index, function) in code.functions.iter().enumerate() {
            let mut lines_by_definition: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
            for (index, line) in stage.get_lines(function).iter().enumerate() {
                let location = line.place.as_ref().filter(|location| self.confirmed.contains(location));
                if let Some(definition) =
                    location.and_then(|location| self.find_preceding_definition(location))
                {
                    lines_by_definition.entry(definition).or_default().push(index);
                }
            }
            for (definition, line_indices) in lines_by_definition {
                if sites.get(definition).is_none_or(|site| site.line_indices.len() < line_indices.len()) {
                    sites.insert(definition, InlineSite { function_index, line_indices });
                }
            }
        }
        sites
    }

    /// Where each definition went that has no function of its own in `code` at `stage`. Source locations
    /// decide; without any, it is the nearest caller that has code at `stage`.
    pub fn find_inline_sites(&self, code: &Code, stage: Stage) -> BTreeMap<&'a str, InlineSite> {
        let get_length = |index: usize| stage.get_lines(&code.functions[index]).len();
        // Each definition's longest function, since a shorter one is often only a wrapper.
        let mut indices = Vec::from_iter((0..code.functions.len()).filter(|&index| get_length(index) > 0));
        indices.sort_by_key(|&index| get_length(index));
        let own_functions = BTreeMap::from_iter(
            indices.into_iter().map(|index| (&*code.functions[index].source_name, index)),
        );
        let located = Stage::ALL.map(|stage| self.locate_definitions(code, stage));

        let find_site = |definition: &str| {
            if let Some(site) = located[stage as usize].get(definition) {
                return Some(site.clone());
            }
            let (mut queue, mut visited) = (VecDeque::from([definition]), BTreeSet::new());
            while let Some(current) = queue.pop_front() {
                if let Some(&function_index) = own_functions.get(current) {
                    return Some(InlineSite { function_index, line_indices: Vec::new() });
                }
                if visited.insert(current) {
                    let hosts = located.iter().rev().filter_map(|sites| sites.get(current));
                    queue.extend(hosts.map(|site| &*code.functions[site.function_index].source_name));
                    queue.extend(self.callers.get(current).into_iter().flatten());
                }
            }
            None
        };
        let absent = self.definitions.iter().filter(|&definition| !own_functions.contains_key(definition));
        absent.filter_map(|&definition| Some((definition, find_site(definition)?))).collect()
    }
}

/// For each definition, those whose lowered code applies one of its symbols, under any strategy.
fn collect_callers(kernel: &Kernel) -> BTreeMap<&str, BTreeSet<&str>> {
    let functions = || kernel.code.iter().flat_map(|code| &code.functions);
    let definitions =
        BTreeMap::from_iter(functions().map(|function| (&*function.name, &*function.source_name)));
    let mut callers: BTreeMap<&str, BTreeSet<&str>> = BTreeMap::new();
    for function in functions() {
        for line in &function.low {
            let Some((before_arguments, _)) = listing::get_text(line).rsplit_once('(') else { continue };
            // A symbol may contain spaces, so each suffix that follows one is a candidate.
            let mut suffixes =
                before_arguments.match_indices(' ').map(|(index, _)| &before_arguments[index + 1..]);
            if let Some(&callee) = suffixes.find_map(|symbol| definitions.get(symbol)) {
                callers.entry(callee).or_default().insert(&function.source_name);
            }
        }
    }
    callers
}
