//! Checks every module in `haskell/` and writes the archives that `src/lib.rs` embeds.

#[path = "../src/archive.rs"]
mod archive;
mod variants;

use archive::{ByteRange, Contents, ModuleEntry};
use dictlab_front::{Imports, Interface, Settings};
use dictlab_source::{Diagnostic, Name};
use dictlab_syntax::ast;
use std::collections::{BTreeMap, BTreeSet};
use std::error::Error;
use std::path::Path;
use std::{env, fs, thread};

type Result<T> = std::result::Result<T, Box<dyn Error + Send + Sync>>;

const SOURCE_DIRECTORY: &str = "haskell";
/// The front end recurses over its input.
const STACK_BYTES: usize = 256 << 20;

struct Source {
    file: Name,
    text: String,
    module: ast::Module,
}

fn main() {
    println!("cargo::rerun-if-changed={SOURCE_DIRECTORY}");
    if let Err(error) = build() {
        error.to_string().lines().for_each(|line| println!("cargo::error={line}"));
    }
}

fn build() -> Result<()> {
    let sources = read_sources()?;
    let (mut ordered, mut visited) = (Vec::new(), BTreeSet::new());
    sources.keys().for_each(|name| after_its_imports(*name, &sources, &mut visited, &mut ordered));
    let (ordered, out) = (&ordered, &env::var("OUT_DIR")?);
    thread::scope(|scope| {
        let workers = [("plain", false), ("haskell98", true)].map(|(file, haskell98)| {
            let write = move || Ok(fs::write(Path::new(out).join(file), archive(ordered, haskell98)?)?);
            thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, write)
        });
        workers.into_iter().try_for_each(|worker| worker?.join().map_err(|_| "the front end panicked")?)
    })
}

fn read_sources() -> Result<BTreeMap<Name, Source>> {
    let mut files = Vec::new();
    for entry in walkdir::WalkDir::new(SOURCE_DIRECTORY) {
        let path = entry?.into_path();
        if path.extension().is_some_and(|extension| extension == "hs") {
            files.push((
                path.strip_prefix(SOURCE_DIRECTORY)?.display().to_string(),
                fs::read_to_string(&path)?,
            ));
        }
    }
    let (mut sources, mut errors) = (BTreeMap::new(), Vec::new());
    for (path, text) in files.into_iter().flat_map(|(path, text)| variants::list_variants(path, text)) {
        let file = Name::from(&format!("library/{path}"));
        match dictlab_syntax::parse_module(file, &text) {
            Ok(module) => drop(sources.insert(module.name.name, Source { file, text, module })),
            Err(diagnostics) => errors.extend(diagnostics),
        }
    }
    if errors.is_empty() { Ok(sources) } else { Err(format_errors(&errors).into()) }
}

fn after_its_imports<'s>(
    name: Name,
    sources: &'s BTreeMap<Name, Source>,
    visited: &mut BTreeSet<Name>,
    ordered: &mut Vec<&'s Source>,
) {
    if let Some(source) = sources.get(&name).filter(|_| visited.insert(name)) {
        for import in dictlab_front::imported_modules(&source.module) {
            after_its_imports(import, sources, visited, ordered);
        }
        ordered.push(source);
    }
}

fn archive(sources: &[&Source], haskell98: bool) -> Result<Vec<u8>> {
    let settings = Settings { library: true, haskell98, ..Settings::default() };
    let (mut contents, mut items) = (Contents::default(), Vec::new());
    let mut interfaces: BTreeMap<Name, Interface> = BTreeMap::new();
    let mut definitions = Vec::new();
    let mut errors = Vec::new();
    for source in sources {
        // After an error, only the modules that it does not affect are checked.
        let mut imported = dictlab_front::imported_modules(&source.module);
        if !errors.is_empty() && !imported.all(|name| interfaces.contains_key(&name)) {
            continue;
        }
        let imports = Imports { user: &[], library: &|name| interfaces.get(&name) };
        let dictlab_front::Output { interface, core: mut module, .. } =
            match dictlab_front::check_module(&source.module, &imports, &settings) {
                Ok(output) => output,
                Err(diagnostics) => {
                    errors.extend(diagnostics);
                    continue;
                }
            };
        for definition in module.definitions.drain(..) {
            definitions.push((definition.name.as_str(), append(&mut items, &definition)?));
        }
        let find_index = |name: Name| contents.modules.iter().position(|entry| name == entry.name);
        contents.modules.push(ModuleEntry {
            name: interface.name.as_str(),
            path: source.file.as_str(),
            imports: dictlab_front::imported_modules(&source.module).filter_map(find_index).collect(),
            text: append(&mut items, &source.text)?,
            interface: append(&mut items, &interface)?,
            declarations: append(&mut items, &module)?,
        });
        interfaces.insert(interface.name, interface);
    }
    if !errors.is_empty() {
        return Err(format_errors(&errors).into());
    }
    definitions.sort_by_key(|(name, _)| *name);
    contents.definitions = append(&mut items, &definitions)?;
    contents.builtin = append(&mut items, &dictlab_front::builtin_module())?;
    Ok([postcard::to_vec(&contents)?, items].concat())
}

fn append(items: &mut Vec<u8>, item: &impl serde::Serialize) -> Result<ByteRange> {
    let start = items.len();
    items.extend(postcard::to_vec(item)?);
    Ok(start..items.len())
}

fn format_errors(errors: &[Diagnostic]) -> String {
    let line = |error: &Diagnostic| {
        let (span, label) = error.labels.first().cloned().unwrap_or_default();
        format!("{}:{}: {}: {label}\n", span.file, span.line, error.title)
    };
    errors.iter().map(line).collect()
}
