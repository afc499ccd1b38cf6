//! The front end: one parsed Haskell module in, its interface and its typed Core out.
//!
//! | step | module | gives |
//! |---|---|---|
//! | imports and exports | `scope` | what each top-level name means |
//! | types and classes | `check::declarations` | their kinds, constructors and methods |
//! | names and sugar | `resolve` | a `Term`: few forms, no operators, no ambiguous names |
//! | `deriving` | `derive` | more `Term`s |
//! | inference | `check` | a `Typed` tree, with type and dictionary arguments |
//! | constraints | `solver` | the dictionaries, and the equalities between types |
//! | pattern matching | `emit` | Core |

mod builtin;
mod check;
mod derive;
mod diagnostics;
mod emit;
mod env;
mod interface;
mod names;
mod order;
mod resolve;
mod scope;
mod settings;
mod solver;
mod term;
mod typed;
mod types;

use dictlab_core::Module;
use dictlab_source::{Diagnostic, Name, Note};
use dictlab_syntax::ast;

pub use derive::derive_at_each_site;
pub use emit::builtin_module;
pub use interface::Interface;
pub use scope::imported_modules;
pub use settings::{Imports, Settings};

pub struct Output {
    pub interface: Interface,
    pub core: Module,
    /// In source order.
    pub notes: Vec<Note>,
}

/// Checks one module. Its errors come in source order.
pub fn check_module(
    module: &ast::Module,
    imports: &Imports,
    settings: &Settings,
) -> Result<Output, Vec<Diagnostic>> {
    run_steps(module, imports, settings).map_err(|mut errors| {
        let place = |error: &Diagnostic| error.labels.first().map(|(span, _)| *span);
        errors.sort_by_key(place);
        errors.dedup_by(|a, b| a.title == b.title && place(a).map(|s| s.line) == place(b).map(|s| s.line));
        errors.truncate(diagnostics::MAX_ERRORS);
        errors
    })
}

fn run_steps(
    module: &ast::Module,
    imports: &Imports,
    settings: &Settings,
) -> Result<Output, Vec<Diagnostic>> {
    let scope = scope::Scope::of_module(module, imports, settings)?;
    let exports = scope.exports(module)?;
    let env = env::Env::new(&scope.dependencies, imports);
    let mut checker = check::Checker::new(module, &scope, env, settings);
    checker.declare_types()?;
    let resolved = resolve::resolve_module(module, &scope, checker.env())?;
    let mut checked = checker.check_values(resolved)?;
    let mut core = emit::emit_module(&checked)?;
    let defined: rustc_hash::FxHashSet<Name> = core.definitions.iter().map(|d| d.name).collect();
    let values = exports.iter().filter(|entity| entity.space == interface::Space::Value);
    core.exports = values.map(|entity| entity.original).filter(|name| defined.contains(name)).collect();
    core.ghc_options = module.ghc_options.clone();
    checked.notes.sort();
    let interface = Interface {
        name: module.name.name,
        id: scope.module,
        dependencies: scope.dependencies.iter().copied().collect(),
        exports,
        declared: checked.declared,
    };
    Ok(Output { interface, core, notes: checked.notes })
}
