//! `twin.rs` has `pub fn generic(i64)` and `pub fn dynamic(i64)`.

use dictlab_results::{Build, Strategy};
use dictlab_sampler::cannot;
use object::{Object, ObjectSymbol, SymbolKind};

use super::prepare_directory;
use crate::artifact::Harness;
use crate::{Artifact, Error, Peer, Toolchain, Workload};

pub struct Rust;

impl Rust {
    pub const VARIANTS: [(&'static str, &'static str); 2] = [
        ("rust-generic", "a Rust twin with generic functions"),
        ("rust-dyn", "a Rust twin that calls through a trait object"),
    ];
}

impl Toolchain for Rust {
    fn list_variants(&self) -> Result<Vec<Strategy>, Error> {
        Peer::Rust.describe_variants(["rustc", "--version"], "rustc")
    }

    fn build(&self, workload: &Workload) -> Result<Vec<Artifact>, Error> {
        let Some(directory) =
            prepare_directory(workload, "twin.rs", ("harness.rs", include_str!("harness.rs")))?
        else {
            return Ok(Vec::new());
        };
        let config = &workload.config;
        let flags = format!("-Copt-level=3 -Ccodegen-units=1 -Cpanic=abort -Ctarget-cpu={}", config.cpu());
        // A program for each row, so that each has its own size.
        let build_variant = |((name, _), function): ((&str, &str), &str)| {
            let line = format!(
                "{flags} --edition=2021 -Csymbol-mangling-version=v0 --cfg {function} -o {name} harness.rs"
            );
            let compile_ms = Some(directory.run_compiler(config, "rustc", line.split(' '))?);
            let bytes = directory.read_file(name)?;
            let file = object::File::parse(&*bytes).map_err(cannot("parse rustc's output"))?;
            let is_in_twin = |name: &str| name.contains("4twin") || name == "twin_entry";
            let symbols = file
                .symbols()
                .filter(|symbol| symbol.kind() == SymbolKind::Text && symbol.name().is_ok_and(is_in_twin));
            let code_bytes = Some(symbols.map(|symbol| symbol.size()).sum());
            let summary = Build { code_bytes, kernel_bytes: code_bytes, compile_ms, ..Build::default() };
            let note = format!("Built with {flags}. The size leaves out the standard library.");
            Ok(Artifact::from_harness(
                name,
                Harness::new(config, &directory, directory.join(name)),
                summary,
                note,
            ))
        };
        Self::VARIANTS.into_iter().zip(["generic", "dynamic"]).map(build_variant).collect()
    }
}
