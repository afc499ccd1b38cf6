//! `Twin.cs` has `static class Twin` with `Reified` and `Boxed`.

use std::time::Duration;

use dictlab_results::Strategy;

use super::{create_jit_artifacts, prepare_directory};
use crate::artifact::Harness;
use crate::{Artifact, Error, Peer, Toolchain, Workload};

pub struct CSharp;

impl CSharp {
    pub const VARIANTS: [(&'static str, &'static str); 2] = [
        ("csharp-reified", "a C# twin on Mono with generics over value types"),
        ("csharp-boxed", "a C# twin on Mono with boxed values"),
    ];
}

impl Toolchain for CSharp {
    fn list_variants(&self) -> Result<Vec<Strategy>, Error> {
        Peer::CSharp.describe_variants(["mcs", "--version"], "mono-mcs mono-runtime")
    }

    fn build(&self, workload: &Workload) -> Result<Vec<Artifact>, Error> {
        let harness = ("Harness.cs", include_str!("Harness.cs"));
        let Some(directory) = prepare_directory(workload, "Twin.cs", harness)? else { return Ok(Vec::new()) };
        directory.run_compiler(
            &workload.config,
            "mcs",
            ["-optimize+", "-out:harness.exe", "Twin.cs", "Harness.cs"],
        )?;
        let harness = Harness {
            arguments: vec![directory.join("harness.exe").display().to_string()],
            jit_warm_up: Duration::from_millis(50),
            ..Harness::new(&workload.config, &directory, "mono")
        };
        Ok(create_jit_artifacts(&harness, &Self::VARIANTS))
    }
}
