//! Real compilers beside the lab. Each builds a harness that speaks the worker's protocol, so a peer is
//! checked and sampled exactly as a strategy is, with its start-up left out.

use std::process::Command;

use dictlab_results::Strategy;

use crate::twins::{CSharp, Rust, Scala};
use crate::{Error, Ghc, GhcVariant, Toolchain, ToolchainConfig};

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    strum::Display,
    strum::EnumString,
    strum::VariantNames,
    strum::VariantArray,
)]
#[strum(serialize_all = "lowercase")]
pub enum Peer {
    /// Builds the kernel's own source.
    Ghc,
    /// This and the rest build a hand-written twin from the kernel's `twins` directory.
    Rust,
    Scala,
    CSharp,
}

impl Peer {
    pub fn create_toolchain(self, config: &ToolchainConfig) -> Box<dyn Toolchain> {
        match self {
            Peer::Ghc => Box::new(Ghc::new(&config.ghc)),
            Peer::Rust => Box::new(Rust),
            Peer::Scala => Box::new(Scala),
            Peer::CSharp => Box::new(CSharp),
        }
    }

    /// The name and summary of each row.
    fn list_rows(self) -> Vec<(&'static str, &'static str)> {
        match self {
            Peer::Ghc => GhcVariant::ALL[..3].iter().map(|variant| variant.row()).collect(),
            Peer::Rust => Rust::VARIANTS.into(),
            Peer::Scala => Scala::VARIANTS.into(),
            Peer::CSharp => CSharp::VARIANTS.into(),
        }
    }

    pub fn list_row_names(self) -> impl Iterator<Item = &'static str> {
        self.list_rows().into_iter().map(|(name, _)| name)
    }

    /// Describes its rows, with the compiler's version. If the compiler is
    /// missing, the error names the Debian `packages` that provide it.
    pub(crate) fn describe_variants(
        self,
        [program, version_flag]: [&str; 2],
        packages: &str,
    ) -> Result<Vec<Strategy>, Error> {
        let output = Command::new(program).arg(version_flag).output().map_err(|error| {
            Error::Environment(format!("--peers {self} needs `{program}` ({error}): apt install {packages}"))
        })?;
        let printed = String::from_utf8_lossy_owned([output.stdout, output.stderr].concat());
        let version = printed.split(" -- ").next().unwrap_or_default().trim();
        let describe = |&(name, summary): &(&str, &str)| Strategy {
            name: name.into(),
            summary: summary.into(),
            models: version.into(),
            peer: true,
        };
        Ok(self.list_rows().iter().map(describe).collect())
    }
}
