//! The text of a program after a pass, whole or narrowed to one function.

use crate::error::{Error, SourceFile};
use crate::job::{Job, Language};
use crate::passes::Pass;
use dictlab_core::{Name, Program, unqualified};
use dictlab_low::{FunctionId, Line};
use std::collections::{BTreeSet, HashMap};

const MAX_SUGGESTIONS: usize = 5;
const MIN_SIMILARITY: f64 = 0.8;

pub fn show_syntax(sources: &[SourceFile], function: Option<&str>) -> Result<String, Error> {
    if function.is_some() {
        return Err(Error::Usage(format!(
            "a dump after `{}` cannot be narrowed to a function; `{}` is the first that can",
            Pass::Parse,
            Pass::Core
        )));
    }
    let modules = sources.iter().flat_map(SourceFile::parse);
    Ok(modules.map(|module| format!("{module:#?}\n")).collect())
}

/// A function of the dumped language.
struct Candidate<'a> {
    symbol: &'a str,
    /// The Haskell definition that it comes from.
    source_name: Name,
}

/// What to show of a dump.
pub struct Selection<'a> {
    pass: Pass,
    function: Option<&'a str>,
    /// The user's definitions, as the front end made them.
    user_program: &'a Program,
}

impl<'a> Selection<'a> {
    pub fn new(pass: Pass, function: Option<&'a str>, user_program: &'a Program) -> Self {
        Selection { pass, function, user_program }
    }

    pub fn show_job(&self, job: &Job) -> Result<String, Error> {
        let (low, compiled) = (&job.lowered.program, &job.compiled);
        match (self.pass.output(), self.function) {
            (Language::Syntax | Language::Core, None) => Ok(format!("{}{}", job.specialised, job.core)),
            (Language::Syntax | Language::Core, Some(_)) => self.show_core(&job.core),
            (Language::Low, _) => self.show_low(low),
            (Language::LlvmIr, None) => Ok(compiled.ir.clone().unwrap_or_default()),
            (Language::LlvmIr, Some(name)) => {
                let join = |lines: &[Line]| lines.iter().map(|line| format!("{}\n", line.text)).collect();
                let listings =
                    compiled.function_ir.iter().map(|(symbol, lines)| (symbol.clone(), join(lines)));
                self.show_listings(name, low, &Vec::from_iter(listings))
            }
            (Language::Assembly, None) => Ok(compiled.assembly.clone().unwrap_or_default()),
            (Language::Assembly, Some(name)) => self.show_listings(name, low, &compiled.function_assembly),
        }
    }

    pub fn show_core(&self, program: &Program) -> Result<String, Error> {
        let Some(name) = self.function else { return Ok(program.to_string()) };
        let candidates = program.definitions.keys();
        let candidates =
            candidates.map(|symbol| Candidate { symbol, source_name: program.lineage(*symbol).source });
        let show = |index| program.declarations.show_definition(&program.definitions[index]) + "\n";
        Ok(self.find_indices(name, candidates.collect())?.into_iter().map(show).collect())
    }

    fn show_low(&self, program: &dictlab_low::Program) -> Result<String, Error> {
        let Some(name) = self.function else {
            return Ok(format!("{program}\n{}", program.show_legend(None)));
        };
        let candidates = program.functions.iter();
        let candidates =
            candidates.map(|each| Candidate { symbol: &each.symbol, source_name: each.source_name });
        let indices = self.find_indices(name, candidates.collect())?;
        let ids: Vec<FunctionId> = indices.into_iter().map(|index| FunctionId(index as u32)).collect();
        Ok(format!("{}\n{}", program.show_functions(&ids), program.show_legend(Some(&ids))))
    }

    /// `listings` has the symbol and the text of each function that LLVM kept.
    fn show_listings(
        &self,
        name: &str,
        low: &dictlab_low::Program,
        listings: &[(String, String)],
    ) -> Result<String, Error> {
        let source_names: HashMap<&str, Name> =
            low.functions.iter().map(|function| (&*function.symbol, function.source_name)).collect();
        let candidates = listings.iter().map(|(symbol, _)| Candidate {
            symbol,
            source_name: source_names.get(&**symbol).copied().unwrap_or_else(|| symbol.into()),
        });
        let indices = self.find_indices(name, candidates.collect())?;
        Ok(indices.into_iter().map(|index| format!("{}\n", listings[index].1)).collect())
    }

    /// The candidates that `name` selects. The user's definitions hide the library's of the same name.
    fn find_indices(&self, name: &str, candidates: Vec<Candidate>) -> Result<Vec<usize>, Error> {
        let user_definitions = &self.user_program.definitions;
        let is_user_name = user_definitions.keys().any(|defined| is_named(defined, name));
        let is_selected = |candidate: &Candidate| {
            (is_named(candidate.symbol, name) || is_named(&candidate.source_name, name))
                && (!is_user_name || user_definitions.contains_key(&candidate.source_name))
        };
        let indices: Vec<usize> =
            (0..candidates.len()).filter(|index| is_selected(&candidates[*index])).collect();
        if !indices.is_empty() {
            return Ok(indices);
        }
        let pass = self.pass;
        if is_user_name {
            return Err(Error::Usage(format!(
                "`{name}` has no code of its own after `{pass}`: it is unused, or was inlined into its callers"
            )));
        }
        let names = candidates.iter().map(|candidate| candidate.source_name);
        let suggestions = suggest_names(name, names.chain(user_definitions.keys().copied()).collect());
        let hint = match suggestions.is_empty() {
            true => "a dump of the whole program shows every name".into(),
            false => format!("did you mean {}?", suggestions.join(", ")),
        };
        Err(Error::Usage(format!("no function is named `{name}` after `{pass}`; {hint}")))
    }
}

/// A name may be given with or without its module, an operator with or without parentheses, and a method
/// without its instance.
fn is_named(qualified: &str, name: &str) -> bool {
    let operator = name.strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
    [qualified, unqualified(qualified), get_base_name(qualified)].contains(&operator.unwrap_or(name))
}

/// `show` for `Main.Show[T].show`, and `f` for `Main.f`.
fn get_base_name(qualified: &str) -> &str {
    qualified.rsplit_once("].").map_or_else(|| unqualified(qualified), |(_, method)| method)
}

fn suggest_names(name: &str, known: BTreeSet<Name>) -> Vec<String> {
    let score = |known: Name| (strsim::jaro_winkler(get_base_name(name), get_base_name(&known)), known);
    let mut scored: Vec<_> =
        known.into_iter().map(score).filter(|(score, _)| *score >= MIN_SIMILARITY).collect();
    scored.sort_by(|(a, _), (b, _)| b.total_cmp(a));
    scored.iter().take(MAX_SUGGESTIONS).map(|(_, known)| format!("`{known}`")).collect()
}
