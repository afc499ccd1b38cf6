//! A program that has passed the front end, and its builds.

use crate::dump;
use crate::error::{Error, SourceFile};
use crate::job::{Job, Language};
use crate::link;
use crate::load::{Loaded, load};
use crate::options::{Entry, Evaluation, Options, Request};
use crate::passes::Pass;
use crate::stack::try_with_large_stack;
use crate::target::Target;
use dictlab_core::{Declarations, Definition, Entries, GhcFlags, Lineage, Name, Program};
use dictlab_lower::{Fallback, Rule, Strategy, Survey};
use dictlab_simplify::Source;
use dictlab_source::{Diagnostic, Note};
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

pub struct Checked {
    options: Options,
    is_lazy: bool,
    name: String,
    loaded: Loaded,
    /// The user's definitions, with the declarations of the library too.
    program: Program,
}

pub struct Built {
    pub program: dictlab_low::Program,
    pub object: Vec<u8>,
    /// How long each pass took, by `Pass::name`, the front end's included.
    pub phases: Vec<(&'static str, Duration)>,
    pub fallbacks: Vec<Fallback>,
    pub rules: Vec<Rule>,
    pub survey: Survey,
    pub lazy: bool,
    pub listings: Option<Listings>,
}

pub struct Listings {
    /// Each function's symbol and its optimised IR.
    pub llvm: Vec<(String, Vec<dictlab_low::Line>)>,
}

/// Runs the front end and its plugins, once for all strategies.
pub fn check(target: &Target, options: &Options) -> Result<Checked, Error> {
    for plugin in &options.plugins {
        let (name, pass) = (plugin.name(), plugin.runs_after());
        if !Pass::find(pass).is_ok_and(|pass| pass.output() == Language::Core) {
            return Err(Error::Usage(format!(
                "the plugin `{name}` runs after `{pass}`, which is no phase that gives Core"
            )));
        }
    }
    let mut loaded = load(target, options)?;
    try_with_large_stack(|| {
        let mut declarations = Declarations::default();
        loaded.library_modules.iter().chain(&loaded.modules).for_each(|module| declarations.add(module));
        let definitions =
            loaded.modules.iter_mut().flat_map(|module| std::mem::take(&mut module.definitions));
        let definitions = definitions.map(|definition| (definition.name, definition)).collect();
        let mut program = Program { declarations: Arc::new(declarations), definitions, ..Program::default() };
        let mut checked = Checked {
            options: options.clone(),
            is_lazy: options.evaluation.map_or(target.about.lazy, |each| each == Evaluation::Lazy),
            name: target.name.clone(),
            loaded,
            program: Program::default(),
        };
        checked.run_plugins(Pass::Core, &mut program)?;
        checked.program = program;
        Ok(checked)
    })
}

impl Source for Checked {
    fn definition(&self, name: Name) -> Option<Definition> {
        self.program.definitions.get(&name).cloned().or_else(|| self.loaded.library.definition(name))
    }

    fn is_library(&self, name: Name) -> bool {
        !self.program.definitions.contains_key(&name)
    }
}

impl Drop for Checked {
    /// Dropping a deep tree recurses as compiling it does.
    fn drop(&mut self) {
        let definitions = &mut self.program.definitions;
        // With no room for the stack they are dropped here, which does for all but the deepest.
        let _ = try_with_large_stack(|| {
            definitions.clear();
            Ok(())
        });
    }
}

impl Checked {
    pub fn sources(&self) -> &[SourceFile] {
        &self.loaded.sources
    }

    /// The user's definitions after the pass `core`, with the declarations of the library too.
    pub fn program(&self) -> &Program {
        &self.program
    }

    fn entries(&self) -> Entries {
        self.loaded.modules.last().map(|root| root.entries).unwrap_or_default()
    }

    pub fn is_lazy(&self) -> bool {
        self.is_lazy
    }

    /// What the compiler ignored, as lines for the user.
    pub fn notes(&self) -> Vec<String> {
        self.loaded.notes.iter().map(Note::to_string).collect()
    }

    pub fn has_kernel(&self) -> bool {
        self.entries().kernel.is_some()
    }

    /// Whether `kernel` has type `Int -> IO r`.
    pub fn is_kernel_io(&self) -> bool {
        self.entries().is_kernel_io
    }

    pub fn has_main(&self) -> bool {
        self.entries().main.is_some()
    }

    fn run_plugins(&self, after: Pass, program: &mut Program) -> Result<(), Error> {
        let plugins = self.options.plugins.iter().filter(|plugin| plugin.runs_after() == after.name());
        let diagnostics: Vec<Diagnostic> = plugins.flat_map(|plugin| plugin.run(program)).collect();
        if diagnostics.is_empty() { Ok(()) } else { Err(self.blame(diagnostics)) }
    }

    fn blame(&self, diagnostics: Vec<Diagnostic>) -> Error {
        Error::Source { diagnostics, sources: self.loaded.sources.clone() }
    }

    fn create_job<'a>(&'a self, strategy: &'a Strategy, request: &'a Request) -> Result<Job<'a>, Error> {
        let Entries { main, kernel, print, .. } = self.entries();
        let (entry, print, entry_name) = match request.entry {
            Entry::Main => (main, None, "main"),
            Entry::Kernel => (kernel, print, "kernel"),
        };
        let entry = entry.ok_or_else(|| {
            self.blame(vec![Diagnostic::new(format!("{} defines no `{entry_name}`", self.name))])
        })?;
        let declarations = self.program.declarations.clone();
        let mut core = Program {
            declarations,
            user_modules: self.loaded.modules.iter().map(|module| module.name).collect(),
            is_lazy: self.is_lazy,
            entry,
            print,
            unselected_slots: request.unselected_slots,
            ..Program::default()
        };
        // The front end's wrapper is named after what it calls: `Main.kernel#call`.
        let source = entry.rsplit_once('#').map_or(entry, |(source, _)| source.into());
        core.lineage.insert(entry, Lineage { source, types: Vec::new() });
        if strategy.instantiation.as_ref().is_some_and(|policy| policy.compiles_modules_apart()) {
            let modules = &self.loaded.modules;
            let imported = &modules[..modules.len() - 1];
            let exports = imported.iter().flat_map(|module| &module.exports);
            core.module_exports = exports.copied().filter(|name| !self.is_library(*name)).collect();
            let is_overloaded = |name: &Name| {
                core.declarations.takes_dictionary(self.program.definitions[name].body.params())
            };
            core.kept = core.module_exports.iter().copied().filter(is_overloaded).collect();
            core.module_flags =
                modules.iter().map(|module| (module.name, GhcFlags::parse(&module.ghc_options))).collect();
            core.pragmas = modules.iter().flat_map(|module| module.pragmas.clone()).collect();
        }
        Ok(Job::new(self, &self.options, strategy, request, core))
    }

    /// Runs the passes after the front end's, up to and including `last`, and returns the time of each.
    fn run_passes(&self, job: &mut Job, last: Pass) -> Result<Vec<(&'static str, Duration)>, Error> {
        let mut times = self.loaded.phases.clone();
        for &pass in Pass::ALL.iter().filter(|pass| Pass::Core < **pass && **pass <= last) {
            let started = Instant::now();
            pass.run(job)?;
            times.push((pass.name(), job.attribute_time(pass.output(), started.elapsed())));
            if pass.output() == Language::Core {
                self.run_plugins(pass, &mut job.core)?;
            }
            if self.options.check_core {
                job.verify(pass.output())
                    .map_err(|message| Error::Environment(format!("after {pass}: {message}")))?;
            }
        }
        Ok(times)
    }

    /// Several builds may run at once.
    pub fn build(&self, strategy: &Strategy, request: &Request) -> Result<Built, Error> {
        try_with_large_stack(|| {
            let mut job = self.create_job(strategy, request)?;
            let phases = self.run_passes(&mut job, Pass::Asm)?;
            Ok(Built {
                program: job.lowered.program,
                object: job.compiled.object,
                phases,
                fallbacks: job.specialised.fallbacks,
                rules: job.specialised.rules,
                survey: job.specialised.survey,
                lazy: self.is_lazy,
                listings: request.listings.then_some(Listings { llvm: job.compiled.function_ir }),
            })
        })
    }

    /// The whole program after the pass named `pass_name`.
    pub fn dump(&self, strategy: &Strategy, entry: Entry, pass_name: &str) -> Result<String, Error> {
        self.dump_pass(strategy, entry, Pass::find(pass_name)?, None)
    }

    /// The program after `pass`, or only `function` with its specialisations, workers and closures.
    pub fn dump_pass(
        &self,
        strategy: &Strategy,
        entry: Entry,
        pass: Pass,
        function: Option<&str>,
    ) -> Result<String, Error> {
        try_with_large_stack(|| {
            match pass {
                Pass::Parse => return dump::show_syntax(self.sources(), function),
                Pass::Core => {
                    return dump::Selection::new(pass, function, &self.program).show_core(&self.program);
                }
                _ => {}
            }
            let request =
                Request { instrument: pass == Pass::Instrument, listings: true, ..Request::new(entry) };
            let mut job = self.create_job(strategy, &request)?;
            job.keeps_assembly = pass == Pass::Asm;
            self.run_passes(&mut job, pass)?;
            dump::Selection::new(pass, function, &self.program).show_job(&job)
        })
    }
}

impl Built {
    /// Writes a shared library. A seed shuffles its functions.
    pub fn link(&self, layout_seed: Option<u64>, path: &Path) -> Result<(), Error> {
        link::link(&self.object, layout_seed, path)
    }
}
