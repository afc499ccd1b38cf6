//! The most a source file may hold. These bound the time and the stack of every later pass.

use dictlab_source::Diagnostic;

/// Bytes in one file.
pub const FILE_BYTES: u64 = 4 << 20;
/// Expressions, patterns or types inside one another.
pub const NESTING: usize = 1_000;
/// Operators in one chain such as `a + b + c`, which becomes a tree as deep as it is long.
pub const OPERATORS: usize = 20_000;
/// Digits in one number; converting them takes quadratic time.
pub const DIGITS: usize = 100_000;
/// Fields in one constructor; each selector matches them all.
pub const FIELDS: usize = 1_000;
/// Variables in one pattern binding or lazy pattern; each gets a match of its own.
pub const LAZY_VARIABLES: usize = 1_000;
/// Constraints that one class implies through its superclasses.
pub const SUPERCLASSES: usize = 1_000;
/// Unsupported extensions named in one error.
pub const EXTENSIONS: usize = 100;
/// Syntax errors reported for one file.
pub const ERRORS: usize = 10;

/// Lets a caller refuse a file before reading it.
pub fn check_file_size(file: &str, bytes: u64) -> Result<(), Diagnostic> {
    if bytes <= FILE_BYTES {
        return Ok(());
    }
    Err(Diagnostic::new(format!("{file} is too large: the limit for one file is {} MiB", FILE_BYTES >> 20))
        .hint("split it into modules"))
}
