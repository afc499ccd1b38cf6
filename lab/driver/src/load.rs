//! From a target's files to Core: the passes `parse` and `core`.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use dictlab_front::{Imports, Interface, Output, Settings, check_module, derive_at_each_site};
use dictlab_library::Library;
use dictlab_source::{Diagnostic, Name, Note};
use dictlab_syntax::ast;

use crate::error::{Error, SourceFile};
use crate::imports::parse_program;
use crate::options::{Deriving, Options};
use crate::passes::Pass;
use crate::stack::try_with_large_stack;
use crate::target::Target;

pub struct Loaded {
    /// One for each of `modules`, in the same order.
    pub sources: Vec<SourceFile>,
    /// The user's modules, each after those it imports; the root is last.
    pub modules: Vec<dictlab_core::Module>,
    pub notes: Vec<Note>,
    pub library: &'static Library,
    /// The declarations of the library modules that the program can reach.
    pub library_modules: Vec<dictlab_core::Module>,
    pub phases: Vec<(&'static str, Duration)>,
}

/// Parses and checks a program.
pub fn load(target: &Target, options: &Options) -> Result<Loaded, Error> {
    try_with_large_stack(|| {
        let started = Instant::now();
        let library = Library::get(options.haskell98);
        let pragma_sources: Vec<_> = options
            .specialize
            .iter()
            .map(|text| SourceFile::new(format!("--specialize '{text}'"), text))
            .collect();
        let pragmas = pragma_sources.iter().map(parse_pragma).collect::<Result<Vec<_>, _>>()?;
        let (mut sources, parsed) = parse_program(target, options, &Vec::from_iter(library.module_names()))?;
        let parsing = started.elapsed();
        let used_modules = RefCell::new(BTreeSet::from(["Prelude"]));
        let find_interface = |name: Name| {
            used_modules.borrow_mut().insert(name.as_str());
            library.interface(name)
        };
        match check_program(&parsed, &find_interface, options, &pragmas) {
            Ok((modules, notes)) => {
                let library_modules = library.decode_modules(|name| used_modules.borrow().contains(name));
                let phases =
                    vec![(Pass::Parse.name(), parsing), (Pass::Core.name(), started.elapsed() - parsing)];
                Ok(Loaded { sources, modules, notes, library, library_modules, phases })
            }
            Err(diagnostics) => {
                sources.extend(pragma_sources);
                sources.extend(library_sources(&diagnostics, library));
                Err(Error::Source { diagnostics, sources })
            }
        }
    })
}

fn parse_pragma(source: &SourceFile) -> Result<ast::Signature, Error> {
    dictlab_syntax::parse_signature(source.path.as_str().into(), &source.text).map_err(|diagnostics| {
        let cause = &diagnostics[0].title;
        Error::Usage(format!(
            "{}: {cause}; the form is 'NAME :: TYPE', as in 'square :: Int -> Int'",
            source.path
        ))
    })
}

/// Checks every module whose imports are sound, so that one run reports all independent errors.
fn check_program(
    parsed: &[ast::Module],
    find_interface: &dyn Fn(Name) -> Option<&'static Interface>,
    options: &Options,
    pragmas: &[ast::Signature],
) -> Result<(Vec<dictlab_core::Module>, Vec<Note>), Vec<Diagnostic>> {
    let (mut interfaces, mut modules, mut diagnostics) = (Vec::new(), Vec::new(), Vec::new());
    let (mut faulty, mut notes) = (BTreeSet::new(), Vec::new());
    for (index, module) in parsed.iter().enumerate() {
        if module.imports.iter().any(|import| faulty.contains(&import.module.name)) {
            faulty.insert(module.name.name);
            continue;
        }
        let root = index + 1 == parsed.len();
        let settings = Settings {
            library: false,
            root,
            haskell98: options.haskell98,
            mirrors: options.deriving != Deriving::Inline,
            extra_pragmas: if root { pragmas } else { &[] },
        };
        let imports = Imports { user: &interfaces, library: &|name| find_interface(name) };
        match check_module(module, &imports, &settings) {
            Ok(Output { interface, core, notes: own }) => {
                notes.extend(own);
                interfaces.push(interface);
                modules.push(core);
            }
            Err(found) => {
                faulty.insert(module.name.name);
                diagnostics.extend(found);
            }
        }
    }
    if !faulty.is_empty() {
        return Err(diagnostics);
    }
    if options.deriving == Deriving::PerSite {
        derive_at_each_site(&mut modules).map_err(|refusal| vec![refusal])?;
    }
    Ok((modules, notes))
}

/// The library's files that the diagnostics point into.
fn library_sources(diagnostics: &[Diagnostic], library: &Library) -> Vec<SourceFile> {
    let files: BTreeSet<_> =
        diagnostics.iter().flat_map(|d| &d.labels).map(|(span, _)| span.file.as_str()).collect();
    files.into_iter().filter_map(|file| Some(SourceFile::new(file, library.source(file)?))).collect()
}
