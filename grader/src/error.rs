//! The judge's own trouble. A failing submission is never an [`Error`].

use std::fmt::Display;
use std::io;
use std::path::Path;

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Each message is a sentence for the user: what went wrong, where, and what to do next.
/// Callers decide by the variant and never by the words, which may quote a student's text.
#[derive(Debug, Clone, thiserror::Error)]
pub enum Error {
    /// A file, a flag or a package's program cannot be used.
    #[error("{0}")]
    Input(String),
    /// A compiler or an interpreter is missing or broken.
    #[error("{0}")]
    Toolchain(String),
    /// A program could not be started or watched.
    #[error("{0}")]
    Sandbox(String),
    /// The host is out of space, memory or descriptors, or its disk has failed.
    #[error("{0}")]
    Host(String),
    #[error("interrupted")]
    Interrupted,
    /// Whoever read our standard output has gone, as `head` does.
    #[error("standard output was closed")]
    ClosedPipe,
}

impl Error {
    pub fn new(message: impl Display) -> Self {
        Self::Input(message.to_string())
    }

    /// A fault in one of the user's files.
    pub fn in_file(path: &Path, cause: impl Display) -> Self {
        Self::new(format_args!("{}: {cause}", path.display()))
    }

    pub fn on_line(path: &Path, line: impl Display, cause: impl Display) -> Self {
        Self::new(format_args!("{}:{line}: {cause}", path.display()))
    }

    /// A failed write to standard output.
    pub fn printing(cause: io::Error) -> Self {
        match cause.kind() {
            io::ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ => Self::caused_by(&cause, "write the output"),
        }
    }

    /// Whether it concerns only the file or program at hand, so that work on others can go on.
    pub fn is_isolated(&self) -> bool {
        matches!(self, Self::Input(_) | Self::Toolchain(_) | Self::Sandbox(_))
    }

    /// The same kind of error, in other words.
    pub fn reworded(mut self, reword: impl FnOnce(&str) -> String) -> Self {
        if let Self::Input(words)
        | Self::Toolchain(words)
        | Self::Sandbox(words)
        | Self::Host(words) = &mut self
        {
            *words = reword(words);
        }
        self
    }

    fn caused_by(cause: &(dyn std::error::Error + 'static), action: impl Display) -> Self {
        let message = format!("cannot {action}: {cause}");
        let mut causes = std::iter::successors(Some(cause), |cause| cause.source());
        let is_too_large = |cause: &(dyn std::error::Error + 'static)| {
            cause
                .downcast_ref()
                .is_some_and(|cause: &io::Error| cause.kind() == io::ErrorKind::FileTooLarge)
        };
        if causes.clone().any(is_too_large) {
            Self::Host(format!("{message}; see `ulimit -f`"))
        } else if causes.any(is_host_fault) {
            Self::Host(message)
        } else {
            Self::Input(message)
        }
    }
}

fn is_host_fault(cause: &(dyn std::error::Error + 'static)) -> bool {
    use io::ErrorKind::{OutOfMemory, QuotaExceeded, StorageFull};
    let from_rustix = cause.downcast_ref::<rustix::io::Errno>().map(|&code| io::Error::from(code));
    cause.downcast_ref().or(from_rustix.as_ref()).is_some_and(|cause: &io::Error| {
        matches!(cause.kind(), StorageFull | QuotaExceeded | OutOfMemory)
            || matches!(cause.raw_os_error(), Some(libc::EIO | libc::EMFILE | libc::ENFILE))
    })
}

/// Says what was being done when a foreign error came up.
pub trait During<T> {
    /// Gives "cannot `action`: cause".
    fn during(self, action: &str) -> Result<T>;
    /// Gives "cannot `action` `path`: cause".
    fn at(self, action: &str, path: &Path) -> Result<T>;
}

impl<T, E: std::error::Error + 'static> During<T> for Result<T, E> {
    fn during(self, action: &str) -> Result<T> {
        self.map_err(|cause| Error::caused_by(&cause, action))
    }

    fn at(self, action: &str, path: &Path) -> Result<T> {
        self.map_err(|cause| Error::caused_by(&cause, format_args!("{action} {}", path.display())))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_disk_is_known_by_its_code_and_not_by_its_words() {
        let error = |cause: io::Error| Err::<(), _>(cause).during("write").unwrap_err();
        let full = error(io::Error::from_raw_os_error(libc::ENOSPC));
        assert!(!full.reworded(|_| "other words".into()).is_isolated());
        assert!(error(io::Error::other("No space left on device")).is_isolated());
    }
}
