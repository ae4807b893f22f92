//! Why a job could not be done.

use std::fmt;
use std::path::PathBuf;

use crate::base::diagnostic::{Diagnostic, Fault};

pub type Result<T> = std::result::Result<T, Error>;

/// Why a job could not be done.
#[derive(Debug)]
#[non_exhaustive]
pub enum Error {
    /// The set is wrong. Holds every fault found, and any warnings.
    Set(Vec<Diagnostic>),
    /// The request cannot be met. The text gives the cause and the remedy.
    Usage(String),
    /// A file cannot be read or written.
    #[non_exhaustive]
    File {
        /// The file or folder.
        path: PathBuf,
        /// What was tried: "read", "write", ...
        action: &'static str,
        /// What the system said.
        cause: std::io::Error,
    },
    /// A fault in bastide itself, not in the set or the request.
    Internal(String),
}

impl Error {
    /// For `map_err` on a file operation.
    pub(crate) fn file(
        action: &'static str,
        path: impl Into<PathBuf>,
    ) -> impl FnOnce(std::io::Error) -> Self {
        move |cause| Self::File { path: path.into(), action, cause }
    }
}

impl From<Diagnostic> for Error {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::Set(vec![diagnostic])
    }
}

/// A fault that is in no file is in the request.
impl From<Fault> for Error {
    fn from(Fault { message, help }: Fault) -> Self {
        Self::Usage(format!("{message}. {help}"))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Set(diagnostics) => {
                let lines: Vec<String> = diagnostics
                    .iter()
                    .map(|d| format!("{:?}: {} [{}]. {}", d.span, d.message, d.code(), d.help))
                    .collect();
                f.write_str(&lines.join("\n"))
            }
            Self::Usage(message) => f.write_str(message),
            Self::Internal(what) => {
                write!(f, "{what}. This is a fault in bastide; please report it, with your set.")
            }
            Self::File { path, action, cause } => {
                write!(f, "cannot {action} {}: {cause}. {}", path.display(), remedy(cause))
            }
        }
    }
}

fn remedy(cause: &std::io::Error) -> &'static str {
    use std::io::ErrorKind::*;
    match cause.kind() {
        NotFound => "Check the spelling of the path.",
        StorageFull | QuotaExceeded | FileTooLarge => {
            "Free some space, or choose another folder with -o."
        }
        PermissionDenied | ReadOnlyFilesystem | ResourceBusy => {
            "Close any program that has it open, or use a folder that you have access to."
        }
        _ => "Check that the path is what you meant.",
    }
}

impl std::error::Error for Error {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        match self {
            Self::File { cause, .. } => Some(cause),
            _ => None,
        }
    }
}
