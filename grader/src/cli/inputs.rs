//! What a run reads, which none of its outputs may replace.

use std::path::{Path, PathBuf};

use super::problem_args::ProblemFlags;
use super::run_args::RunArgs;
use crate::compile::{Table, companions};
use crate::system::archive::is_archive;

/// All paths are without links.
#[derive(Default)]
pub struct Inputs {
    /// The problems, programs and other files that the command line names.
    named: Vec<PathBuf>,
    /// Folders of which the run may read any part, such as that of `-I`.
    searched: Vec<PathBuf>,
}

fn real(paths: impl IntoIterator<Item = impl AsRef<Path>>) -> impl Iterator<Item = PathBuf> {
    paths.into_iter().filter_map(|path| path.as_ref().canonicalize().ok())
}

impl Inputs {
    pub fn of_flags(problem: &ProblemFlags, running: &RunArgs) -> Self {
        let searched = real(running.folders()).collect();
        Self { searched, ..Self::default() }.and(problem.files()).and([Table::user_file()])
    }

    pub fn and(mut self, paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Self {
        self.named.extend(real(paths));
        self
    }

    /// Whether `path` is, or lies in, something that the command line names.
    pub fn is_named(&self, path: &Path) -> bool {
        self.named.iter().any(|input| path.starts_with(input))
    }

    /// In a folder that is read, only an earlier output of the same kind may be replaced.
    pub fn would_lose(&self, file: &Path, is_earlier_output: impl Fn(&Path) -> bool) -> bool {
        let is_part = |input: &PathBuf| {
            let is_included = || real(companions(input)).any(|included| included == file);
            input == file || input.is_file() && !is_archive(input) && is_included()
        };
        let is_within = self.named.iter().chain(&self.searched).any(|it| file.starts_with(it));
        file.exists() && (self.named.iter().any(is_part) || is_within && !is_earlier_output(file))
    }
}
