//! What `dictlab profile` found: the overloaded calls that remain at run time under GHC.

use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::{Error, show};

/// The newest profile format that this crate reads, and the one it writes.
pub const PROFILE_FORMAT: u32 = 1;

const MAX_FILE_BYTES: u64 = 64 << 20;

/// A count that grows by no more than this is not a regression: one new `print` is not worth a failed build.
const CALL_SLACK: u64 = 100;
/// GHC's runtime allocates for the program's path and environment, which differ between machines.
const ALLOCATION_SLACK_BYTES: u64 = 16_384;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Profile {
    /// Distinguishes a profile from a results file, which has `format`.
    pub profile_format: u32,
    #[serde(default)]
    pub target: String,
    #[serde(default)]
    pub ghc_version: String,
    /// The argument of `kernel`; `None` if `main` ran.
    #[serde(default)]
    pub size: Option<i64>,
    #[serde(default)]
    pub arguments: Vec<String>,
    pub allocated_bytes: u64,
    /// Hottest first.
    pub functions: Vec<FunctionProfile>,
    #[serde(default)]
    pub notes: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct FunctionProfile {
    /// `Module.name`.
    pub name: String,
    /// For a method, the head of its instance.
    pub instance: Option<String>,
    /// Relative to the target's root directory.
    pub file: String,
    pub line: u32,
    /// Its type at each instantiation that a monomorphic caller leads to.
    pub types: Vec<String>,
    /// The method calls and the calls with a dictionary argument that it makes.
    pub overloaded_calls: u64,
    /// The calls that pass it a dictionary.
    pub received_calls: u64,
    /// Its calls of other function values, such as a comparator. They are not overloaded calls.
    pub unknown_calls: u64,
    /// Its conversions from `Rational` to `Float` or `Double`.
    pub rational_conversions: u64,
    /// The targets of `overloaded_calls`, hottest first.
    pub callees: Vec<Callee>,
    /// From a monomorphic caller to this function.
    pub call_path: Vec<String>,
    pub cause: Cause,
    /// `cause` as a sentence about this function.
    pub explanation: String,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Callee {
    pub name: String,
    pub calls: u64,
}

/// Why GHC did not specialise a function.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Cause {
    NoUnfolding,
    Noinline,
    OverloadedCaller,
    Existential,
    SpecConstr,
    Dependency,
    PolymorphicDictionary,
    OverloadedInstance,
    OverloadedCallee,
    FunctionArgument,
    RationalConversion,
    #[default]
    #[serde(other)]
    Unknown,
}

impl Cause {
    pub fn get_title(self) -> &'static str {
        match self {
            Cause::NoUnfolding => "no unfolding",
            Cause::Noinline => "NOINLINE",
            Cause::OverloadedCaller => "overloaded caller",
            Cause::Existential => "existential",
            Cause::SpecConstr => "SpecConstr copy",
            Cause::Dependency => "dependency",
            Cause::PolymorphicDictionary => "polymorphic dictionary",
            Cause::OverloadedInstance => "overloaded instance",
            Cause::OverloadedCallee => "overloaded callee",
            Cause::FunctionArgument => "function argument",
            Cause::RationalConversion => "conversion through Rational",
            Cause::Unknown => "not specialised",
        }
    }
}

impl FunctionProfile {
    /// The most frequent kind of call that its `cause` explains.
    pub fn count_costly_calls(&self) -> u64 {
        let unknown_calls = if self.cause == Cause::FunctionArgument { self.unknown_calls } else { 0 };
        self.overloaded_calls.max(self.received_calls).max(self.rational_conversions).max(unknown_calls)
    }

    /// The name, with the instance for a method. Unlike the line, it is stable when the file is edited.
    pub fn get_label(&self) -> String {
        match &self.instance {
            Some(instance) => format!("{} (instance {instance})", self.name),
            None => self.name.clone(),
        }
    }
}

impl Profile {
    /// `None` if the file is not a profile, or is a pipe, which could not then be read as anything else.
    pub fn read(path: &Path) -> Result<Option<Profile>, Error> {
        if !path.metadata().is_ok_and(|file| file.is_file() && file.len() <= MAX_FILE_BYTES) {
            return Ok(None);
        }
        Profile::from_json(
            &std::fs::read(path).map_err(|source| Error::Read { path: path.into(), source })?,
            path,
        )
    }

    /// `None` if `bytes` is not a profile. `path` only names the file in an error.
    pub fn from_json(bytes: &[u8], path: &Path) -> Result<Option<Profile>, Error> {
        #[derive(Deserialize)]
        struct Header {
            profile_format: u32,
        }
        let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
        match serde_json::from_slice(bytes) {
            Err(_) => Ok(None),
            Ok(Header { profile_format: found }) if found > PROFILE_FORMAT => {
                Err(Error::Newer { path: path.into(), found })
            }
            Ok(_) => serde_json::from_slice(bytes)
                .map_err(|error| Error::Damaged { path: path.into(), reason: error.to_string() }),
        }
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).expect("a profile has only strings for keys") + "\n"
    }

    pub fn count_overloaded_calls(&self) -> u64 {
        self.functions.iter().fold(0, |total, function| total.saturating_add(function.overloaded_calls))
    }

    /// One sentence for each figure that grew by more than `threshold_percent` since `old`.
    pub fn find_regressions(&self, old: &Profile, threshold_percent: f64) -> Vec<String> {
        let has_grown = |old: u64, new: u64, slack: u64| {
            new.saturating_sub(old) > slack && new as f64 > old as f64 * (1.0 + threshold_percent / 100.0)
        };
        let old_calls = old.sum_calls_by_label();
        let mut new_calls = self.sum_calls_by_label();
        let mut regressions = Vec::new();
        for function in &self.functions {
            let label = function.get_label();
            let before = old_calls.get(&label).copied().unwrap_or(0);
            if let Some(after) = new_calls.remove(&label)
                && has_grown(before, after, CALL_SLACK)
            {
                regressions.push(format!(
                    "{}:{}: overloaded calls in {label} grew from {} to {} ({})",
                    function.file,
                    function.line,
                    show::count(before),
                    show::count(after),
                    function.cause.get_title()
                ));
            }
        }
        if has_grown(old.allocated_bytes, self.allocated_bytes, ALLOCATION_SLACK_BYTES) {
            let (before, after) = (show::bytes(old.allocated_bytes), show::bytes(self.allocated_bytes));
            regressions.push(format!("allocation grew from {before} to {after}"));
        }
        regressions
    }

    fn sum_calls_by_label(&self) -> BTreeMap<String, u64> {
        let mut calls = BTreeMap::new();
        for function in &self.functions {
            let total: &mut u64 = calls.entry(function.get_label()).or_default();
            *total = total.saturating_add(function.overloaded_calls);
        }
        calls
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn create_profile(allocated_bytes: u64, functions: &[(&str, u32, u64)]) -> Profile {
        let functions = functions.iter().map(|&(name, line, overloaded_calls)| FunctionProfile {
            name: name.into(),
            file: "Lib.hs".into(),
            line,
            overloaded_calls,
            cause: Cause::NoUnfolding,
            ..FunctionProfile::default()
        });
        let functions = functions.collect();
        Profile { profile_format: PROFILE_FORMAT, allocated_bytes, functions, ..Profile::default() }
    }

    #[test]
    fn names_the_function_and_line_that_regressed() {
        let old = create_profile(51_000, &[("Lib.parse", 3, 9000), ("Lib.removed", 5, 500)]);
        let new = create_profile(41_000_000, &[("Lib.post", 11, 80_000), ("Lib.parse", 7, 9100)]);
        assert_eq!(
            new.find_regressions(&old, 5.0),
            [
                "Lib.hs:11: overloaded calls in Lib.post grew from 0 to 80,000 (no unfolding)",
                "allocation grew from 51.0 kB to 41.0 MB"
            ]
        );
        assert_eq!(new.find_regressions(&new, 0.0), [""; 0]);
    }

    #[test]
    fn distinguishes_profiles_from_other_json() {
        let (profile, path) = (create_profile(7, &[("Lib.post", 1, 2)]), Path::new("p.json"));
        assert_eq!(Profile::from_json(profile.to_json().as_bytes(), path).unwrap(), Some(profile));
        assert_eq!(Profile::from_json(br#"{"format": 1}"#, path).unwrap(), None);
        assert!(Profile::from_json(br#"{"profile_format": 1}"#, path).is_err());
        assert!(Profile::from_json(br#"{"profile_format": 2}"#, path).is_err());
    }
}
