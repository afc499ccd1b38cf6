//! Reads `.cabal` and `cabal.project` files: which components a package has, and how each is compiled.
//!
//! Common stanzas and conditionals are resolved while reading. Dependency versions are not solved.

mod condition;
mod package;
mod project;
mod syntax;

use std::path::{Path, PathBuf};

pub use package::{Component, ComponentKind, Package};
pub use project::{Project, is_package_directory};

/// The GHC release whose language and libraries the lab follows, for `impl(ghc ...)` and for CPP.
pub const GHC_VERSION: [u32; 3] = [9, 10, 1];

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("cannot read {}: {source}", path.display())]
    Read { path: PathBuf, source: std::io::Error },
    #[error("{}:{line}: {message}", path.display())]
    Syntax { path: PathBuf, line: usize, message: String },
    /// The request matches no package or component, or several.
    #[error("{0}")]
    Selection(String),
}

/// An error in a file whose path the caller knows.
struct SyntaxError {
    line: usize,
    message: String,
}

impl SyntaxError {
    fn with_path(self, path: &Path) -> Error {
        Error::Syntax { path: path.to_owned(), line: self.line, message: self.message }
    }
}
