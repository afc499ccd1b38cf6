//! The Haskell library, checked at build time and embedded as Core.

mod archive;

use archive::{ByteRange, Contents};
use dictlab_core::{Definition, Module, Name};
use dictlab_front::Interface;
use serde::Deserialize;
use std::sync::{LazyLock, OnceLock};

const INTACT: &str = "the build script writes the archive with the same types";

/// Each part is decoded when it is first asked for.
pub struct Library {
    contents: Contents<'static>,
    items: &'static [u8],
    interfaces: Vec<OnceLock<Interface>>,
    modules: OnceLock<Vec<Module>>,
    definitions: OnceLock<Vec<(&'static str, ByteRange)>>,
}

impl Library {
    /// With `haskell98`, the version in which `Num` has the superclasses `Eq` and `Show`.
    pub fn get(haskell98: bool) -> &'static Library {
        static PLAIN: LazyLock<Library> =
            LazyLock::new(|| Library::open(include_bytes!(concat!(env!("OUT_DIR"), "/plain"))));
        static HASKELL98: LazyLock<Library> =
            LazyLock::new(|| Library::open(include_bytes!(concat!(env!("OUT_DIR"), "/haskell98"))));
        if haskell98 { &HASKELL98 } else { &PLAIN }
    }

    fn open(archive: &'static [u8]) -> Library {
        let (contents, items): (Contents, _) = postcard::take_from_bytes(archive).expect(INTACT);
        let interfaces = contents.modules.iter().map(|_| OnceLock::new()).collect();
        Library { contents, items, interfaces, modules: OnceLock::new(), definitions: OnceLock::new() }
    }

    fn decode<T: Deserialize<'static>>(&self, range: &ByteRange) -> T {
        postcard::from_bytes(&self.items[range.clone()]).expect(INTACT)
    }

    /// Dependencies first. Those that start with `Lab.` are the library's own.
    pub fn module_names(&self) -> impl Iterator<Item = Name> {
        self.contents.modules.iter().map(|entry| Name::from(entry.name))
    }

    pub fn interface(&self, module: Name) -> Option<&Interface> {
        let position = self.contents.modules.iter().position(|entry| module == entry.name)?;
        Some(
            self.interfaces[position].get_or_init(|| self.decode(&self.contents.modules[position].interface)),
        )
    }

    /// Every module without its definitions. The first holds the built-in types.
    pub fn modules(&self) -> &[Module] {
        self.modules.get_or_init(|| self.decode_modules(|_| true))
    }

    /// As [`Library::modules`], but only the modules that `is_root` accepts and those that they import.
    /// So the time to compile a program does not grow with the rest of the library.
    pub fn decode_modules(&self, is_root: impl Fn(&str) -> bool) -> Vec<Module> {
        let entries = &self.contents.modules;
        let mut is_needed: Vec<bool> = entries.iter().map(|entry| is_root(entry.name)).collect();
        for (index, entry) in entries.iter().enumerate().rev() {
            if is_needed[index] {
                entry.imports.iter().for_each(|&import| is_needed[import] = true);
            }
        }
        let needed = entries
            .iter()
            .zip(is_needed)
            .filter_map(|(entry, is_needed)| is_needed.then_some(&entry.declarations));
        [&self.contents.builtin].into_iter().chain(needed).map(|range| self.decode(range)).collect()
    }

    pub fn definition(&self, name: Name) -> Option<Definition> {
        let index = self.definition_index();
        let position = index.binary_search_by_key(&name.as_str(), |(name, _)| name).ok()?;
        Some(self.decode(&index[position].1))
    }

    pub fn definition_names(&self) -> impl Iterator<Item = Name> {
        self.definition_index().iter().map(|(name, _)| Name::from(name))
    }

    fn definition_index(&self) -> &[(&'static str, ByteRange)] {
        self.definitions.get_or_init(|| self.decode(&self.contents.definitions))
    }

    /// The text of a file that a span names, such as `library/Data/List.hs`.
    pub fn source(&self, file: &str) -> Option<&'static str> {
        self.contents.modules.iter().find(|entry| entry.path == file).map(|entry| self.decode(&entry.text))
    }
}

impl std::fmt::Debug for Library {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_struct("Library").finish_non_exhaustive()
    }
}
