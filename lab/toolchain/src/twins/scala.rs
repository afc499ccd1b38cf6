//! `Twin.scala` has `object Twin` with `generic`, `specialized` and `structural`.

use std::time::Duration;

use dictlab_results::Strategy;
use dictlab_sampler::cannot;

use super::{create_jit_artifacts, prepare_directory};
use crate::artifact::Harness;
use crate::{Artifact, Error, Peer, Toolchain, Workload};

pub struct Scala;

impl Scala {
    pub const VARIANTS: [(&'static str, &'static str); 3] = [
        ("scala-generic", "a Scala twin with erased generics"),
        ("scala-specialized", "a Scala twin with @specialized"),
        ("scala-structural", "a Scala twin with structural types"),
    ];
}

impl Toolchain for Scala {
    fn list_variants(&self) -> Result<Vec<Strategy>, Error> {
        Peer::Scala.describe_variants(["scalac", "-version"], "scala")
    }

    fn build(&self, workload: &Workload) -> Result<Vec<Artifact>, Error> {
        let harness = ("Harness.scala", include_str!("Harness.scala"));
        let Some(directory) = prepare_directory(workload, "Twin.scala", harness)? else {
            return Ok(Vec::new());
        };
        let config = &workload.config;
        let arguments = ["-J-XX:-UsePerfData", "-nobootcp", "-nowarn", "Twin.scala", "Harness.scala"];
        directory.run_compiler(config, "scalac", arguments)?;
        // `scala` is a script, and a JVM below it would outlive the lab. So this starts `java`.
        let compiler = which::which("scalac").map_err(cannot("find scalac"))?;
        let library = compiler
            .canonicalize()
            .map_err(cannot("find scalac"))?
            .with_file_name("../lib/scala-library.jar");
        let class_path = format!("{}:{}", directory.join("").display(), library.display());
        let heap = format!("-Xmx{}k", config.limits.heap / 1024);
        // -Xbatch compiles in the foreground, so that the JIT never runs while another process is timed.
        let arguments = [
            "-Xbatch",
            "-XX:+UseSerialGC",
            "-XX:-UsePerfData",
            "-Xms32m",
            &heap,
            "-cp",
            &class_path,
            "Harness",
        ];
        let harness = Harness {
            arguments: arguments.map(String::from).into(),
            jit_warm_up: Duration::from_millis(500),
            ..Harness::new(config, &directory, "java")
        };
        Ok(create_jit_artifacts(&harness, &Self::VARIANTS))
    }
}
