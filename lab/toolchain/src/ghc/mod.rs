//! The kernel's own source, built by GHC: as people ship it, as dictionary code, and at its best.
//!
//! Note [GHC at its best]
//! The obvious flags often fail to specialise across modules, because worker/wrapper takes the dictionary
//! apart before the unfolding is exported. Turning that off in every module but the root cures it, and
//! slows some other kernels. So both are built, and `ghc-spec` is the faster.

mod dictionary_code;
mod header;
mod package;

use std::path::{Path, PathBuf};
use std::sync::Mutex;

use dictlab_driver::{Checked, Entry, PackageTarget, Target};
use dictlab_ghc::{BLANKET_FLAGS, ObjectSizes, read_object_sizes};
use dictlab_results::{Build, Source, Strategy};
use dictlab_sampler::cannot;
use rayon::prelude::*;

use crate::artifact::Harness;
use crate::directory::BuildDirectory;
use crate::{Artifact, Error, Peer, Toolchain, ToolchainConfig, Workload};

/// The default nursery since GHC 9.2. The 1 MB of 9.0 doubles the time of some kernels.
const NURSERY: &str = "-A4m";

/// The flag that gives dictionary code where the source cannot be edited, and its caveat.
const OMIT_UNFOLDINGS: (&str, &str) = (
    "-fomit-interface-pragmas",
    ", which also stops monomorphic functions from being inlined across modules, and lets GHC inline a \
     dictionary away within one",
);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GhcVariant {
    Plain,
    Dictionary,
    Specialised,
    SpecialisedWithoutWorkers,
}

impl GhcVariant {
    pub const ALL: [GhcVariant; 4] =
        [Self::Plain, Self::Dictionary, Self::Specialised, Self::SpecialisedWithoutWorkers];

    /// The name and summary of its row.
    pub fn row(self) -> (&'static str, &'static str) {
        match self {
            Self::Plain => ("ghc-plain", "GHC -O2, as people ship it"),
            Self::Dictionary => {
                ("ghc-dict", "GHC -O2 with overloaded functions neither specialised nor inlined")
            }
            Self::Specialised | Self::SpecialisedWithoutWorkers => {
                ("ghc-spec", "GHC -O2 with its most aggressive specialisation")
            }
        }
    }

    /// What it adds to `-O2`, or to a package's own flags.
    fn list_flags(self) -> &'static [&'static str] {
        match self {
            Self::Plain => &[],
            Self::Dictionary => &["-fno-specialise", "-fno-cross-module-specialise"],
            Self::Specialised => BLANKET_FLAGS[0],
            Self::SpecialisedWithoutWorkers => BLANKET_FLAGS[1],
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct GhcOptions {
    /// By default a project's `with-compiler`, or else `ghc`.
    pub compiler: Option<PathBuf>,
    /// For `cabal build`.
    pub cabal_options: Vec<String>,
}

impl GhcOptions {
    fn get_program(&self) -> &Path {
        self.compiler.as_deref().unwrap_or(Path::new("ghc"))
    }
}

pub struct Ghc {
    options: GhcOptions,
    /// The harness is compiled once, so that it is the same code in every row.
    harness: Mutex<Option<BuildDirectory>>,
}

impl Toolchain for Ghc {
    fn list_variants(&self) -> Result<Vec<Strategy>, Error> {
        Peer::Ghc.describe_variants([&self.options.get_program().to_string_lossy(), "--version"], "ghc")
    }

    fn build(&self, workload: &Workload) -> Result<Vec<Artifact>, Error> {
        self.build_variants(workload, &GhcVariant::ALL)
    }
}

impl Ghc {
    pub fn new(options: &GhcOptions) -> Ghc {
        Ghc { options: options.clone(), harness: Mutex::default() }
    }

    /// For a program that the lab refuses. GHC finds out whether it has a `kernel`.
    pub fn check_workload(config: &ToolchainConfig, target: &Target) -> Result<Workload, Error> {
        let workload =
            Workload { config: config.clone(), target: target.clone(), entry: Entry::Kernel, checked: None };
        if target.package.is_some() {
            return Ok(Workload { entry: Entry::Main, ..workload });
        }
        let directory = write_sources(&workload, workload.list_sources())?;
        match run_ghc(&workload, &directory, "-fno-code Root.hs") {
            Err(Error::Failed(_)) => Ok(Workload { entry: Entry::Main, ..workload }),
            outcome => outcome.map(|_| workload),
        }
    }

    pub fn build_variants(
        &self,
        workload: &Workload,
        variants: &[GhcVariant],
    ) -> Result<Vec<Artifact>, Error> {
        if let Some(PackageTarget { directory, component, .. }) = &workload.target.package {
            return package::build_variants(
                &workload.config.create_project_options(directory, Some(component))?,
                variants,
            );
        }
        let harness = self.compile_harness(workload)?;
        variants.par_iter().map(|&variant| build_variant(workload, variant, &harness)).collect()
    }

    fn compile_harness(&self, workload: &Workload) -> Result<BuildDirectory, Error> {
        let mut cached = self.harness.lock().expect("no build has panicked");
        if let Some(directory) = &*cached {
            return Ok(directory.clone());
        }
        let directory = BuildDirectory::create()?;
        directory.write_file("DictlabHarness.hs", include_str!("DictlabHarness.hs"))?;
        run_ghc(workload, &directory, "-O2 -no-link DictlabHarness.hs")?;
        Ok(cached.insert(directory).clone())
    }
}

fn build_variant(
    workload: &Workload,
    variant: GhcVariant,
    harness: &BuildDirectory,
) -> Result<Artifact, Error> {
    let (mut flags, mut sources, mut method) =
        ([&["-O2"], variant.list_flags()].concat().join(" "), workload.list_sources(), "");
    if variant == GhcVariant::Dictionary {
        match workload.checked().and_then(dictionary_code::rewrite_sources) {
            Some(rewritten) => {
                (sources, method) =
                    (rewritten, ", NOINLINE on each overloaded function and no SPECIALIZE pragmas");
            }
            None => {
                (flags, method) = (format!("{flags} {}", OMIT_UNFOLDINGS.0), OMIT_UNFOLDINGS.1);
            }
        }
    }
    let directory = write_sources(workload, sources)?;
    let compile_ms = Some(run_ghc(workload, &directory, &format!("{flags} -no-link Root.hs"))?);
    let summary = Build { compile_ms, ..summarize_sizes(read_object_sizes(&directory.join("objects"))?) };

    // The source comes first, since GHC 9.0 recompiles a module that is newer than its object.
    for file in ["DictlabHarness.hs", "objects/DictlabHarness.hi", "objects/DictlabHarness.o"] {
        directory.write_file(file, harness.read_file(file)?)?;
    }
    let link = format!("{flags} -fignore-optim-changes -rtsopts -o harness DictlabEntry.hs Root.hs");
    run_ghc(workload, &directory, &link)?;

    let (config, is_main) = (&workload.config, workload.entry == Entry::Main);
    let mut note = format!("Built with {flags}{method}. The size leaves out GHC's precompiled libraries.");
    if is_main {
        note += " Each run of `main` is in a forked process, whose page faults are in the time.";
    }
    let rts_options =
        ["+RTS", "-T", "-K1g", NURSERY, &format!("-M{}", config.limits.heap), "--RTS"].map(String::from);
    let harness = Harness {
        arguments: [&rts_options[..], &config.input.arguments].concat(),
        has_process_per_call: is_main,
        ..Harness::new(config, &directory, directory.join("harness"))
    };
    Ok(Artifact { is_lazy: true, ..Artifact::from_harness(variant.row().0, harness, summary, note) })
}

/// Writes the root as `Root.hs`, exporting only the entry. With no `sources` the program stays on disk.
fn write_sources(workload: &Workload, mut sources: Vec<Source>) -> Result<BuildDirectory, Error> {
    let directory = BuildDirectory::create()?;
    let root = match sources.pop() {
        Some(root) => root,
        None => {
            let (target, path) = (&workload.target, workload.target.root.display().to_string());
            let bytes = target.bytes(&target.root).map_err(cannot(&format!("read {path}")))?;
            Source { path, text: String::from_utf8_lossy_owned(bytes), ..Source::default() }
        }
    };
    for source in &sources {
        directory
            .write_file(format!("imports/{}.hs", source.module.replace('.', "/")), extract_code(source)?)?;
    }
    let (entry, serve) =
        if workload.entry == Entry::Kernel { ("kernel", "serveKernel") } else { ("main", "serveMain") };
    let (module, text) = header::export_only(entry, &extract_code(&root)?);
    directory.write_file("Root.hs", format!("{{-# OPTIONS_GHC -fworker-wrapper #-}}\n{text}"))?;
    let entry_module = format!(
        "module DictlabEntry (start) where\nimport DictlabHarness\nimport System.IO (IO)\nimport qualified {module}\n\
         start :: IO ()\nstart = {serve} {module}.{entry}\n"
    );
    directory.write_file("DictlabEntry.hs", entry_module)?;
    Ok(directory)
}

fn extract_code(source: &Source) -> Result<String, Error> {
    let text = source.text.trim_prefix('\u{feff}');
    let is_literate =
        Path::new(&source.path).extension().is_some_and(|each| each.eq_ignore_ascii_case("lhs"));
    if !is_literate {
        return Ok(text.into());
    }
    let describe =
        |error: dictlab_driver::Diagnostic| Error::Failed(format!("{}: {}", source.path, error.title));
    dictlab_syntax::blank_out_prose(source.path.as_str().into(), text).map_err(describe)
}

/// Every call has the same language flags, or GHC would compile the harness again.
fn run_ghc(workload: &Workload, directory: &BuildDirectory, line: &str) -> Result<f64, Error> {
    let common =
        "--make -v0 -w -package-env=- -main-is DictlabEntry.start -odir objects -hidir objects -iimports";
    let mut arguments: Vec<String> = common.split(' ').chain(line.split(' ')).map(String::from).collect();
    let options = &workload.config.options;
    let extensions =
        dictlab_syntax::ALWAYS_ON.iter().copied().chain(options.extensions.iter().map(String::as_str));
    arguments.extend(extensions.map(|name| format!("-X{name}")));
    let includes =
        workload.checked().into_iter().flat_map(Checked::sources).flat_map(|source| &source.includes);
    for include in includes {
        let path = std::path::absolute(&include.path).map_err(cannot("find an included file"))?;
        arguments.extend(path.ancestors().skip(1).map(|directory| format!("-I{}", directory.display())));
    }
    if workload.checked.is_none() {
        for path in [&workload.target.root.with_file_name(".")].into_iter().chain(&options.source_directories)
        {
            let path = std::path::absolute(path).map_err(cannot("find the program's sources"))?;
            arguments.push(format!("-i{}", path.display()));
        }
    }
    directory.run_compiler(&workload.config, workload.config.ghc.get_program(), arguments)
}

fn summarize_sizes(ObjectSizes { code_bytes, data_bytes, .. }: ObjectSizes) -> Build {
    Build {
        code_bytes: Some(code_bytes),
        kernel_bytes: Some(code_bytes),
        data_bytes: Some(data_bytes),
        ..Build::default()
    }
}
