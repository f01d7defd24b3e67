//! What a caller asks to have built.

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::language::Language;
use super::table::Table;
use crate::error::Error;
use crate::model::MIB;

#[derive(Debug, Clone, Default)]
pub struct Source {
    /// A file or a folder.
    pub path: PathBuf,
    /// A name from the language table. `None` goes by the extension and the `#!` line.
    pub language: Option<String>,
    /// The main file, or the main class.
    pub entry_point: Option<String>,
    /// An ICPC `include/` folder, with a folder for each language.
    pub include: Option<PathBuf>,
    /// Files to put beside the sources, such as `testlib.h`. A submission is compiled with those
    /// in its language, such as a grader.
    pub extra_files: Vec<PathBuf>,
    /// The headers and modules beside a single file that it includes. They are its own code.
    pub neighbours: Vec<PathBuf>,
    /// What `{{name}}` stands for.
    pub constants: Vec<(String, String)>,
    /// A submission that the package itself holds. In any other, `{{name}}` is just code.
    pub is_filed: bool,
    /// The folder that its own path must name when it runs, such as `generators`.
    pub runs_from: Option<&'static str>,
    /// Where links in a folder may lead. `None` keeps a submission's inside its own folder.
    pub links_within: Option<PathBuf>,
    /// Lets the code show that it is in an older dialect: in legacy packages `.py` may be Python 2.
    pub guess_dialect: bool,
    /// Runs it as ICPC judges do: Python with PyPy, and the JVM with a stack of 64 MiB.
    pub as_at_contests: bool,
    /// The folder's other files are its data. Never for a student's, where answers may lie.
    pub keeps_data: bool,
    /// Written for a Windows judge, whose `%I64d` is `%lld` here.
    pub for_windows: bool,
    /// What its judge defines for the C preprocessor.
    pub macros: &'static [&'static str],
    /// The name, without an extension, by which the package's grader imports a single file.
    pub module_name: Option<String>,
    pub purpose: Purpose,
    /// One of the language's `variants`, such as a build with checks. `None` is the one that is judged.
    pub variant: Option<String>,
    /// Present if a failure of this build is no verdict, so that one quick attempt will do.
    pub experiment: Option<Experiment>,
    /// Texts that replace some of its files, each under the name that the file is built with.
    pub edited: Vec<(PathBuf, String)>,
    /// The compiler's CPU time.
    pub time: Duration,
    /// The compiler's memory, in bytes.
    pub memory: u64,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Purpose {
    #[default]
    Submission,
    /// A checker, validator or generator. It may have `build` and `run` scripts and data files.
    Helper,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Experiment {
    /// The flag of the standard in which the program was judged.
    pub standard: Option<String>,
}

impl Source {
    pub fn submission(path: impl AsRef<Path>) -> Self {
        let (time, memory) = (Duration::from_secs(60), 2048 * MIB);
        Self { path: path.as_ref().to_owned(), time, memory, ..Self::default() }
    }

    pub fn helper(path: impl AsRef<Path>) -> Self {
        Self { purpose: Purpose::Helper, guess_dialect: true, ..Self::submission(path) }
    }

    /// The files and folders that it is made from.
    pub fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        let added = self.extra_files.iter().chain(&self.neighbours).chain(&self.include);
        [&self.path].into_iter().chain(added)
    }

    /// The path of one of `extra_files` from the program's folder, if it lies deeper.
    pub fn nested_name<'a>(&self, extra_file: &'a Path) -> Option<&'a Path> {
        let name = extra_file.strip_prefix(self.path.parent()?).ok();
        name.filter(|name| name.components().count() > 1 && name.is_relative())
    }

    /// The constants for its own files. Those that the package adds always get them.
    pub(super) fn own_constants(&self) -> &[(String, String)] {
        if self.is_filed || self.purpose == Purpose::Helper { &self.constants } else { &[] }
    }

    /// Whether the package may lay code of its own over it.
    pub fn has_added_code(&self) -> bool {
        self.include.is_some() || !self.extra_files.is_empty()
    }

    /// The folder of `include/` that is laid over a submission in `language`.
    pub(super) fn included_folder(&self, language: &Language) -> Option<PathBuf> {
        let include = self.include.as_ref()?;
        let stand_in =
            language.stand_in.as_ref().and_then(|it| Table::get().ok()?.languages.get(it));
        let rows = [language].into_iter().chain(stand_in);
        let names = rows.flat_map(|it| [&it.name].into_iter().chain(&it.aliases));
        let mut folders = names.map(String::as_str).chain(["default"]).map(|it| include.join(it));
        folders.find(|folder| folder.is_dir())
    }
}

/// Why a source gave no program.
#[derive(Debug)]
pub(super) enum BuildError {
    /// The author's doing: a compile error, with its message.
    Rejected(String),
    /// The judge's own trouble.
    Trouble(Error),
}

impl From<Error> for BuildError {
    fn from(error: Error) -> Self {
        Self::Trouble(error)
    }
}

pub(super) type BuildResult<T> = Result<T, BuildError>;

pub(super) fn reject<T>(message: impl ToString) -> BuildResult<T> {
    Err(BuildError::Rejected(message.to_string()))
}
