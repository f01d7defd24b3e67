//! How a problem talks to a submission and checks it.

use crate::check::Checker;

/// The files that stand in for a submission's standard input and output.
pub type IoFiles = (Option<String>, Option<String>);

#[derive(Clone)]
pub struct Protocol {
    /// All must accept. With none, the built-in comparison reads each case's `checker_args`.
    pub checkers: Vec<Checker>,
    /// An ICPC one also decides; a testlib one leaves a file for the checkers.
    pub interactor: Option<Checker>,
    /// The most times that a submission may be run on one case.
    pub passes: u32,
    pub io_files: IoFiles,
    /// The input is only in its file.
    pub withholds_stdin: bool,
}

impl Protocol {
    pub fn has_programs(&self) -> bool {
        !self.checkers.is_empty() || self.interactor.is_some()
    }

    /// Whether a submission reads a whole input on standard input, and prints its answer.
    pub fn uses_only_streams(&self) -> bool {
        self.interactor.is_none() && self.io_files == (None, None) && !self.withholds_stdin
    }
}

impl Default for Protocol {
    fn default() -> Self {
        Self {
            checkers: Vec::new(),
            interactor: None,
            passes: 1,
            io_files: (None, None),
            withholds_stdin: false,
        }
    }
}
