//! Hand-written twins of a kernel, in its `twins` directory. Each has a function for each of its peer's
//! rows, from the size to a value that prints as the kernel's result does.

mod csharp;
mod rust;
mod scala;

use dictlab_driver::Entry;
use dictlab_results::Build;
use dictlab_sampler::cannot;

pub use self::{csharp::CSharp, rust::Rust, scala::Scala};
use crate::artifact::Harness;
use crate::directory::BuildDirectory;
use crate::{Artifact, Error, Workload};

/// A directory with the twin and its harness in it, or `None` if the kernel has no such twin.
fn prepare_directory(
    workload: &Workload,
    twin_name: &str,
    (harness_name, harness_text): (&str, &str),
) -> Result<Option<BuildDirectory>, Error> {
    let text = match workload.target.read(&format!("twins/{twin_name}")) {
        _ if workload.entry == Entry::Main => return Ok(None),
        Err(error) if error.kind() == std::io::ErrorKind::NotFound => return Ok(None),
        text => text.map_err(cannot(&format!("read twins/{twin_name}")))?,
    };
    let directory = BuildDirectory::create()?;
    directory.write_file(twin_name, text)?;
    directory.write_file(harness_name, harness_text)?;
    Ok(Some(directory))
}

/// One program serves every variant, and is told which by its last argument.
fn create_jit_artifacts(harness: &Harness, variants: &[(&str, &str)]) -> Vec<Artifact> {
    let warm_up_ms = harness.jit_warm_up.as_millis();
    let create_artifact = |&(name, _): &(&str, &str)| {
        let mut harness = harness.clone();
        harness.arguments.push(name.into());
        let note = format!("Each process is warmed up for {warm_up_ms} ms. A JIT's code is not sized.");
        Artifact::from_harness(name, harness, Build::default(), note)
    };
    variants.iter().map(create_artifact).collect()
}
