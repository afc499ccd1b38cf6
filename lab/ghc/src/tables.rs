//! The tables that the plugin writes for each module, and the counters that the runtime writes at exit.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::types::{Type, TypeName};
use crate::{Error, describe_failure};

/// A module before the optimiser.
#[derive(Deserialize)]
pub struct SourceTable {
    pub name: String,
    pub unit: String,
    /// GHC's working directory, to which locations are relative.
    pub directory: PathBuf,
    pub definitions: Vec<DefinitionRow>,
    pub scope: Vec<ScopeEntry>,
}

#[derive(Deserialize)]
pub struct Location {
    pub file: PathBuf,
    pub line: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum InlinePragma {
    None,
    Inline,
    Inlinable,
    Noinline,
}

#[derive(Deserialize)]
pub struct DefinitionRow {
    /// Unique within a build.
    pub key: String,
    /// GHC names a method `$cNAME`, a default method `$dmNAME` and an instance `$fCLASSTYPE`.
    pub name: String,
    pub location: Option<Location>,
    pub pragma: InlinePragma,
    /// Its type is `forall variables. constraints => body`.
    pub variables: Vec<String>,
    pub constraints: Vec<Type>,
    pub body: Type,
    pub uses: Vec<UseRow>,
}

#[derive(Deserialize)]
pub struct UseRow {
    pub key: String,
    /// The type arguments, in terms of the user's variables. Empty unless the callee is overloaded.
    pub types: Vec<Type>,
}

/// One way to spell a type in a module.
#[derive(Deserialize)]
pub struct ScopeEntry {
    pub type_name: TypeName,
    /// Empty if it is unqualified.
    pub qualifier: String,
    pub imported_from: Vec<String>,
}

/// A module after the optimiser.
#[derive(Deserialize)]
pub struct SiteTable {
    pub bindings: Vec<BindingRow>,
    /// One for each counter.
    pub sites: Vec<SiteRow>,
}

#[derive(Deserialize)]
pub struct BindingRow {
    pub name: String,
    pub location: Option<Location>,
    pub is_polymorphic: bool,
    /// Indices into `bindings`.
    pub references: Vec<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum SiteKind {
    /// A call of a method of a dictionary.
    Method,
    /// A call with a dictionary argument.
    Dictionary,
    /// A conversion from `Rational` to a floating-point type.
    Rational,
    /// A call of any other variable.
    Unknown,
}

#[derive(Deserialize)]
pub struct SiteRow {
    pub kind: SiteKind,
    /// The index of the binding that contains the call.
    pub binding: usize,
    pub callee: String,
    /// The callee's index, if it is a binding of this module.
    pub callee_binding: Option<usize>,
    /// Both are empty for a local variable.
    pub callee_module: String,
    pub callee_unit: String,
    pub callee_has_unfolding: bool,
}

/// The tables in `directory` whose file names end with `suffix`, by module key.
pub fn read_tables<T: DeserializeOwned>(
    directory: &Path,
    suffix: &str,
) -> Result<BTreeMap<String, T>, Error> {
    const ACTION: &str = "read the profiling plugin's tables";
    let mut tables = BTreeMap::new();
    for entry in fs::read_dir(directory).map_err(describe_failure(ACTION))? {
        let entry = entry.map_err(describe_failure(ACTION))?;
        if let Some(key) = entry.file_name().to_string_lossy().strip_suffix(suffix) {
            let bytes = fs::read(entry.path()).map_err(describe_failure(ACTION))?;
            tables.insert(key.into(), serde_json::from_slice(&bytes).map_err(describe_failure(ACTION))?);
        }
    }
    Ok(tables)
}

/// Parses `Tix [TixModule "key" hash length [1,2], ...]` into the counters of each module key.
pub fn parse_counters(text: &str) -> Option<BTreeMap<String, Vec<u64>>> {
    let parse_module = |entry: &str| {
        let (key, rest) = entry.split_once('"')?;
        let counters = rest.split_once('[')?.1.split_once(']')?.0.split_terminator(',');
        Some((key.into(), counters.map(|counter| counter.trim().parse().ok()).collect::<Option<_>>()?))
    };
    text.split("TixModule \"").skip(1).map(parse_module).collect()
}
