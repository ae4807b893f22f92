//! Why a job could not be done.

use std::fmt;
use std::path::{Path, PathBuf};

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
                write!(f, "cannot {action} {}: {cause}. {}", path.display(), remedy(path, cause))
            }
        }
    }
}

/// What Windows says of a file that another program has open, has locked or has mapped.
const IN_USE_ON_WINDOWS: [i32; 3] = [32, 33, 1224];

fn remedy(path: &Path, cause: &std::io::Error) -> &'static str {
    use std::io::ErrorKind::*;
    let is_in_use =
        cfg!(windows) && cause.raw_os_error().is_some_and(|code| IN_USE_ON_WINDOWS.contains(&code));
    let is_pdf = path.extension().is_some_and(|extension| extension == "pdf");
    match if is_in_use { ResourceBusy } else { cause.kind() } {
        NotFound => "Check the spelling of the path.",
        StorageFull | QuotaExceeded | FileTooLarge => {
            "Free some space, or choose another folder with -o."
        }
        PermissionDenied | ResourceBusy if is_pdf => {
            "If it is open in a PDF viewer, close it and try again. Otherwise choose another \
             folder with -o."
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

#[cfg(test)]
mod tests {
    use std::io::ErrorKind;

    use super::*;

    #[test]
    fn only_a_pdf_that_cannot_be_replaced_is_put_down_to_a_viewer() {
        let blames_a_viewer = |path: &str, kind: ErrorKind| {
            Error::file("write", path)(kind.into()).to_string().contains("PDF viewer, close it")
        };
        assert!(blames_a_viewer("out/a/tiles.pdf", ErrorKind::PermissionDenied));
        assert!(!blames_a_viewer("out/a/tiles.pdf", ErrorKind::StorageFull));
        assert!(!blames_a_viewer("out/a/index.html", ErrorKind::PermissionDenied));
    }
}
