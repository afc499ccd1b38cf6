//! Links an object into a shared library.
//!
//! Where a function falls in memory changes its speed by several percent. A layout seed shuffles the
//! functions and the gaps between them, so that timings can be averaged over layouts.

use std::io;
use std::path::Path;
use std::process::Command;

use dictlab_abi::FUNCTION_SECTION_PREFIX;
use object::{Object, ObjectSection};
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::error::Error;
use crate::unnamed::UnnamedFile;

/// Functions keep this alignment, so a gap is a multiple of it.
const ALIGNMENT: u32 = 16;
const CACHE_LINE: u32 = 64;

/// LLVM's table holds addresses, which the loader can only fill in among the data.
const STACK_MAPS: &str =
    "SECTIONS { .stack_maps : { *(.llvm_stackmaps) *(.data.rel.ro) } } INSERT BEFORE .dynamic;\n";

pub fn link(object: &[u8], layout_seed: Option<u64>, path: &Path) -> Result<(), Error> {
    run_linker(object, layout_seed, path).map_err(|cause| {
        Error::Environment(format!("cannot link the program in {}: {cause}", std::env::temp_dir().display()))
    })
}

fn run_linker(object: &[u8], layout_seed: Option<u64>, path: &Path) -> io::Result<()> {
    let input = UnnamedFile::holding(object)?;
    let layout =
        layout_seed.map(|seed| shuffled_layout(object, seed)).transpose().map_err(io::Error::other)?;
    let script = UnnamedFile::holding((layout.unwrap_or_default() + STACK_MAPS).as_bytes())?;
    let mut ld = Command::new("ld");
    ld.args(["-shared", "-z", "noexecstack", "-o"]).arg(path).arg(input.path()).arg("-T").arg(script.path());
    let output = ld.output().map_err(|cause| {
        io::Error::other(format!(
            "the linker `ld` did not start ({cause}); it comes with the package binutils"
        ))
    })?;
    if !output.status.success() {
        return Err(io::Error::other(String::from_utf8_lossy(&output.stderr).trim_end()));
    }
    Ok(())
}

/// A linker script that places each function's section.
fn shuffled_layout(object: &[u8], seed: u64) -> object::Result<String> {
    let file = object::File::parse(object)?;
    let mut sections = file.sections().map(|section| section.name()).collect::<Result<Vec<_>, _>>()?;
    sections.retain(|name| name.starts_with(FUNCTION_SECTION_PREFIX));
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    sections.shuffle(&mut rng);
    let place =
        |name| format!(". += {}; *({name})\n", ALIGNMENT * rng.random_range(0..CACHE_LINE / ALIGNMENT));
    let body: String = sections.into_iter().map(place).collect();
    Ok(format!("SECTIONS {{ .text : {{\n{body}}} }} INSERT AFTER .init;\n"))
}
