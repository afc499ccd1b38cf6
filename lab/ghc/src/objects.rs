//! The size of the code that GHC generated. An executable's size would include its libraries.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;

use object::{Object, ObjectSection, SectionKind};
use walkdir::{DirEntry, WalkDir};

use crate::program::ENTRY_MODULE;
use crate::{Error, describe_failure};

#[derive(Clone, Copy, Debug, Default)]
pub struct ObjectSizes {
    pub object_count: u32,
    pub code_bytes: u64,
    pub data_bytes: u64,
    /// Equal for builds whose objects have the same code.
    pub code_hash: u64,
}

/// Sums the sections of the object files under `directory`.
pub fn read_object_sizes(directory: &Path) -> Result<ObjectSizes, Error> {
    sum_sections(directory).map_err(describe_failure("read GHC's object files"))
}

fn sum_sections(directory: &Path) -> Result<ObjectSizes, Box<dyn std::error::Error>> {
    // Cabal compiles a custom `Setup.hs` in `setup`, and may merge a library's objects into `HSname-version.o`.
    let is_program_code = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy();
        name != "setup" && !name.starts_with(ENTRY_MODULE) && !(name.starts_with("HS") && name.contains('-'))
    };
    let (mut sizes, mut hasher) = (ObjectSizes::default(), DefaultHasher::new());
    for entry in WalkDir::new(directory).sort_by_file_name().into_iter().filter_entry(is_program_code) {
        let entry = entry?;
        if entry.file_type().is_file() && entry.path().extension().is_some_and(|extension| extension == "o") {
            sizes.object_count += 1;
            for section in object::File::parse(&*std::fs::read(entry.path())?)?.sections() {
                match section.kind() {
                    SectionKind::Text => {
                        sizes.code_bytes += section.size();
                        section.data()?.hash(&mut hasher);
                    }
                    SectionKind::Data | SectionKind::ReadOnlyData | SectionKind::ReadOnlyString => {
                        sizes.data_bytes += section.size();
                    }
                    _ => {}
                }
            }
        }
    }
    Ok(ObjectSizes { code_hash: hasher.finish(), ..sizes })
}
