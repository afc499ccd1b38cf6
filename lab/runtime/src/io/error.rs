//! Errors of input and output, worded as GHC words them.

use std::ffi::CStr;
use std::{fmt, io};

use crate::Failure;

/// The names are those that `IOErrorType`'s `Show` instance prints; the library maps them back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
pub enum ErrorType {
    #[strum(to_string = "already exists")]
    AlreadyExists,
    #[strum(to_string = "does not exist")]
    DoesNotExist,
    #[strum(to_string = "resource busy")]
    ResourceBusy,
    #[strum(to_string = "resource exhausted")]
    ResourceExhausted,
    #[strum(to_string = "resource vanished")]
    ResourceVanished,
    #[strum(to_string = "end of file")]
    EndOfFile,
    #[strum(to_string = "illegal operation")]
    IllegalOperation,
    #[strum(to_string = "permission denied")]
    PermissionDenied,
    #[strum(to_string = "invalid argument")]
    InvalidArgument,
    #[strum(to_string = "inappropriate type")]
    InappropriateType,
    #[strum(to_string = "failed")]
    Other,
}

/// Why an operation on a handle or a path did not complete.
#[derive(Debug)]
pub enum Cause {
    /// An error that the runtime detects itself, with its description.
    Detected(ErrorType, &'static str),
    System(io::Error),
    /// Stops the program; no handler sees it.
    Fatal(Box<Failure>),
}

impl Cause {
    pub const END_OF_FILE: Cause = Cause::Detected(ErrorType::EndOfFile, "");

    pub fn illegal(description: &'static str) -> Cause {
        Cause::Detected(ErrorType::IllegalOperation, description)
    }
}

impl From<io::Error> for Cause {
    fn from(error: io::Error) -> Cause {
        Cause::System(error)
    }
}

impl From<Failure> for Cause {
    fn from(failure: Failure) -> Cause {
        Cause::Fatal(Box::new(failure))
    }
}

/// The fields of a Haskell `IOError`.
#[derive(Debug)]
pub struct IoError {
    pub error_type: ErrorType,
    /// The Haskell function that failed.
    pub location: &'static str,
    pub description: String,
    pub path: String,
}

impl IoError {
    pub fn new(cause: Cause, location: &'static str, path: &str) -> Result<IoError, Failure> {
        let (error_type, description) = match cause {
            Cause::Fatal(failure) => return Err(*failure),
            Cause::Detected(error_type, description) => (error_type, description.into()),
            Cause::System(error) => describe_errno(error.raw_os_error().unwrap_or(libc::EINVAL)),
        };
        Ok(IoError { error_type, location, description, path: path.into() })
    }
}

fn describe_errno(errno: i32) -> (ErrorType, String) {
    use libc::*;
    let error_type = match errno {
        EEXIST => ErrorType::AlreadyExists,
        ENOENT | ENXIO => ErrorType::DoesNotExist,
        EBUSY | ETXTBSY => ErrorType::ResourceBusy,
        ENOSPC | EMFILE | ENFILE | ENOMEM => ErrorType::ResourceExhausted,
        EPIPE => ErrorType::ResourceVanished,
        EACCES | EPERM | EROFS | EFBIG | EDQUOT => ErrorType::PermissionDenied,
        EINVAL | ENAMETOOLONG | ELOOP | EBADF => ErrorType::InvalidArgument,
        EISDIR | ENOTDIR => ErrorType::InappropriateType,
        _ => ErrorType::Other,
    };
    // SAFETY: `strerror` returns a terminated string for any number, and it is copied at once.
    (error_type, unsafe { CStr::from_ptr(strerror(errno)) }.to_string_lossy().into_owned())
}

impl fmt::Display for IoError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}: {}: {}", self.path, self.location, self.error_type)?;
        if self.description.is_empty() { Ok(()) } else { write!(f, " ({})", self.description) }
    }
}
