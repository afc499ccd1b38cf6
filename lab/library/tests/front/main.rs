//! The front end with the real library: the Core that it gives, and the errors that it reports.

mod accepted;
mod extensions;
mod library;
mod refused;
mod shapes;

use dictlab_core::{Declarations, Module, check};
use dictlab_front::{Imports, Settings, check_module};
use dictlab_library::Library;
use dictlab_source::Diagnostic;

const STACK_BYTES: usize = 256 << 20;

/// Checks `sources` in order, with `settings` for the last. Their Core must pass its checker.
fn compile_with(sources: &[&str], settings: Settings) -> Result<(Declarations, Module), Vec<Diagnostic>> {
    let work = || {
        let library = Library::get(settings.haskell98);
        let (mut interfaces, mut modules) = (Vec::new(), Vec::new());
        for (position, source) in sources.iter().enumerate() {
            let module = dictlab_syntax::parse_module("Test.hs".into(), source)?;
            let imports = Imports { user: &interfaces, library: &|name| library.interface(name) };
            let settings = if position + 1 == sources.len() { settings } else { Settings::default() };
            let dictlab_front::Output { interface, core, .. } = check_module(&module, &imports, &settings)?;
            interfaces.push(interface);
            modules.push(core);
        }
        let mut declarations = Declarations::default();
        library.modules().iter().chain(&modules).for_each(|module| declarations.add(module));
        let global = |name| {
            let own = modules.iter().flat_map(|module| &module.definitions).find(|own| own.name == name);
            own.map(|own| own.ty.clone()).or_else(|| Some(library.definition(name)?.ty))
        };
        modules.iter().for_each(|module| check::check_module(&declarations, &global, module).unwrap());
        Ok((declarations, modules.pop().unwrap()))
    };
    std::thread::scope(|scope| {
        std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work).unwrap().join().unwrap()
    })
}

fn compile(source: &str) -> Result<(Declarations, Module), Vec<Diagnostic>> {
    compile_with(&[source], Settings::default())
}

#[track_caller]
fn accepts(source: &str) {
    assert_eq!(compile(source).err(), None);
}

/// The first error is on `line` and says `words`.
#[track_caller]
fn refuses(source: &str, line: u32, words: &str) {
    let error = &compile(source).expect_err("it was accepted")[0];
    assert!(error.labels[0].0.line == line && format!("{error:?}").contains(words), "{error:#?}");
}
