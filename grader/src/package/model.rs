//! What a package says, whatever its format.

use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use tempfile::TempDir;

use super::case::{CaseFile, SelfTest, TestCase};
use super::filing::Filed;
use super::recipe::{Invocation, Recipe, Runnable};
use super::root::Root;
use super::unapplied::{Setting, Unapplied};
use super::yaml::Node;
use crate::check::{Convention, HelperLimits};
use crate::compile::Source;
use crate::error::{Error, Result};
use crate::judge::IoFiles;
use crate::judge::score::Scoring;
use crate::model::{Guess, Limits, show_duration, show_size};
use crate::system::Decoder;

#[derive(Clone)]
pub struct Package {
    /// The folder's, the zip's or the built-in's name.
    pub name: String,
    /// A real folder, also for a zip or a built-in.
    pub root: PathBuf,
    /// `root` as the user would write it.
    pub shown_root: PathBuf,
    pub origin: Origin,
    /// The folder besides `root` that its links may lead into.
    pub links_within: Option<PathBuf>,
    pub format: Format,
    /// The problem's name for people, by language code.
    pub titles: Vec<(String, String)>,
    pub statements: Vec<Statement>,
    /// A statement that was read for its problem: plain Markdown with `#` headings, fences round
    /// preformatted text, and mathematics as LaTeX between `$`.
    pub statement_text: Option<String>,
    /// An ICPC package's `problem.yaml`.
    pub config: Node,

    /// `limits.time` counts only when `infers_time` is off.
    pub limits: Limits,
    pub infers_time: bool,
    pub timing: Timing,
    /// The most that a submission's source may weigh, when the package says.
    pub code_size: Option<u64>,
    /// The languages allowed. Empty allows all.
    pub languages: Vec<String>,
    /// A submission's included code, constants and compile limits. Its path is empty.
    pub template: Source,

    pub cases: Vec<TestCase>,
    pub self_tests: Vec<SelfTest>,
    /// The rest of `data/`, by path within it: group files, hints, interactions.
    pub other_data: Vec<(String, CaseFile)>,
    /// The reference solution, which answers generated inputs.
    pub solution: Option<Invocation>,
    /// The `generate --seed` that the secret cases are made with.
    pub exam_seed: Option<u64>,
    pub input_validators: Vec<InputValidator>,
    pub checking: Checking,
    pub scoring: Scoring,
    /// The `input.format`, if it declares subtasks. They are then the scoring.
    pub subtask_format: Option<verdikt_generator::Format>,
    pub grader: Option<Source>,
    pub submissions: Vec<Filed>,

    /// Nothing is judged until a flag supplies each of these.
    pub unapplied: Vec<Unapplied>,
    /// Each holds unless a flag supplies its setting.
    pub assumed: Vec<(Setting, Guess)>,
    /// For whoever uses the package.
    pub warnings: Vec<String>,
    /// Reads the package's text, and knows what it has guessed.
    pub decoder: Decoder,
    /// What was guessed besides code pages.
    pub other_guesses: Vec<Guess>,
    /// Keeps unpacked files on disk.
    pub unpacked: Vec<Arc<TempDir>>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    Folder,
    /// A statement or a tool's file. The package's root is its folder, which may hold anything.
    File,
    Archive,
    Builtin,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Loose,
    IcpcLegacy,
    Icpc2025,
    Polygon,
    Dmoj,
    Hydro,
    Cms,
}

impl Format {
    pub fn is_icpc(self) -> bool {
        matches!(self, Self::IcpcLegacy | Self::Icpc2025)
    }
}

#[derive(Debug, Clone)]
pub struct Statement {
    /// A code such as `en`.
    pub language: String,
    pub path: PathBuf,
}

/// How a time limit follows from the submissions' times.
#[derive(Debug, Clone, Copy)]
pub struct Timing {
    /// The limit is at least this many times the slowest run that must fit in it.
    pub multiplier: f64,
    /// A run that must time out should take this many times the limit.
    pub margin: f64,
    pub resolution: Duration,
}

impl Default for Timing {
    fn default() -> Self {
        Self { multiplier: 2.0, margin: 1.5, resolution: Duration::from_secs(1) }
    }
}

impl Timing {
    /// The smallest limit that leaves room for a run of `slowest`.
    pub fn limit_for(&self, slowest: Duration) -> Duration {
        let steps = slowest.as_secs_f64() * self.multiplier / self.resolution.as_secs_f64();
        self.resolution.saturating_mul(((steps - 1e-9).ceil() as u32).max(1))
    }
}

#[derive(Debug, Clone)]
pub struct InputValidator {
    /// Without its extension, as `input_validator_args` names it.
    pub name: String,
    pub source: Source,
    /// ICPC's exit with 42 for a valid input, and testlib's with 0.
    pub convention: Convention,
}

/// How outputs are judged. With no program, it is by each case's comparison flags.
#[derive(Debug, Clone)]
pub struct Checking {
    pub checkers: Vec<Source>,
    pub interactor: Option<Source>,
    pub convention: Convention,
    pub must_score: bool,
    pub passes: u32,
    pub io_files: IoFiles,
    /// The input is only in its file.
    pub withholds_stdin: bool,
    pub limits: HelperLimits,
    /// Why the package's own checker cannot be used. Only a flag that replaces it lifts this.
    pub unsupported: Option<Error>,
}

impl Checking {
    pub fn has_programs(&self) -> bool {
        !self.checkers.is_empty() || self.interactor.is_some()
    }

    pub fn is_by_comparison(&self) -> bool {
        !self.has_programs() && self.unsupported.is_none()
    }

    /// Whether a solution talks with the judge's program, and so prints no answer of its own.
    pub fn is_dialogue(&self) -> bool {
        self.interactor.is_some() || self.passes > 1
    }
}

impl Package {
    /// A package with no cases, and the defaults of a loose folder.
    pub fn empty(root: &Path, format: Format) -> Self {
        Self {
            name: String::new(),
            root: root.to_owned(),
            shown_root: root.to_owned(),
            origin: Origin::Folder,
            links_within: None,
            format,
            titles: Vec::new(),
            statements: Vec::new(),
            statement_text: None,
            config: Node::nothing(root),
            limits: Limits::default(),
            infers_time: false,
            timing: Timing::default(),
            code_size: None,
            languages: Vec::new(),
            template: Source::submission(PathBuf::new()),
            cases: Vec::new(),
            self_tests: Vec::new(),
            other_data: Vec::new(),
            solution: None,
            exam_seed: None,
            input_validators: Vec::new(),
            checking: Checking {
                checkers: Vec::new(),
                interactor: None,
                convention: Convention::Icpc,
                must_score: false,
                passes: 1,
                io_files: (None, None),
                withholds_stdin: false,
                limits: HelperLimits::default(),
                unsupported: None,
            },
            scoring: Scoring::default(),
            subtask_format: None,
            grader: None,
            submissions: Vec::new(),
            unapplied: Vec::new(),
            assumed: Vec::new(),
            warnings: Vec::new(),
            decoder: Decoder::default(),
            other_guesses: Vec::new(),
            unpacked: Vec::new(),
        }
    }

    pub(super) fn warn_of(&mut self, path: &Path, finding: impl Display) {
        self.warnings.push(format!("{}: {finding}", path.display()));
    }

    pub(super) fn add_statement(&mut self, language: &str, path: impl Into<PathBuf>) {
        self.statements.push(Statement { language: language.into(), path: path.into() });
    }

    /// Its folder, for reading more of it.
    pub(super) fn folder(&self) -> Result<Root> {
        let mut root = Root::new(&self.root, &self.decoder)?;
        root.links_within.clone_from(&self.links_within);
        Ok(root)
    }

    /// Records that `file` states no time limit, or no memory limit, so that the present one is a guess.
    pub(super) fn assume_limit(&mut self, setting: Setting, file: &Path) {
        let (what, value) = match setting {
            Setting::Time => ("time", show_duration(self.limits.time)),
            _ => ("memory", show_size(self.limits.memory)),
        };
        let detail =
            format!("{} states no {what} limit, so it is taken to be {value}", file.display());
        let guess = Guess::new(&format!("{what}_limit"), value, detail, &format!("--{what}-limit"));
        self.assumed.push((setting, guess));
    }

    /// In English if there is one.
    pub fn title(&self) -> &str {
        let english = self.titles.iter().find(|(language, _)| language == "en");
        english.or(self.titles.first()).map_or(&self.name, |(_, title)| title)
    }

    /// The submission that is marked as the model, or else the first accepted one.
    pub fn model_solution(&self) -> Option<Invocation> {
        let accepted = self.submissions.iter().filter(|filed| filed.expectation.is_accepted());
        let model = accepted.min_by_key(|filed| !filed.is_model)?;
        Some(Invocation::new(&model.name, Runnable::program(model.source.clone()), Vec::new()))
    }

    /// The built-in problem that this is, or a copy of.
    pub fn builtin(&self) -> Option<super::builtin::Problem> {
        let Runnable::BuiltinSolver(problem) = self.solution.as_ref()?.runnable else {
            return None;
        };
        Some(problem)
    }

    /// Gives the secret cases the seeds of `generate --seed`, or with `None` their usual ones.
    pub fn reseed(&mut self, exam: Option<u64>) {
        self.exam_seed = exam;
        for case in &mut self.cases {
            if let Some(Recipe::Run(invocation)) = &mut case.input.recipe {
                invocation.exam = exam;
            }
        }
    }

    /// Sets aside the files that stand in for a recipe because someone else wrote or edited them.
    pub fn prefer_recipes(&mut self) -> Result<()> {
        if !self.format.is_icpc() {
            return Ok(());
        }
        let cases = self.cases.iter_mut().chain(self.self_tests.iter_mut().map(|it| &mut it.case));
        let case_files = cases.flat_map(|case| [&mut case.input, &mut case.answer]);
        for it in case_files.chain(self.other_data.iter_mut().map(|(_, file)| file)) {
            if let (Some(file), Some(Recipe::Given(_) | Recipe::Run(_))) = (&it.file, &it.recipe)
                && !it.written.as_ref().map_or(Ok(false), |written| written.is_intact(file))?
            {
                (it.file, it.written) = (None, None);
            }
        }
        Ok(())
    }

    /// Respells the package's paths in `message` as the user knows them.
    pub fn localise(&self, message: &str) -> String {
        match self.origin {
            Origin::File => localise_beside(message, &self.root, &self.shown_root),
            _ => localise(message, &self.root, &self.shown_root),
        }
    }

    pub fn localise_error(&self, error: Error) -> Error {
        error.reworded(|message| self.localise(message))
    }

    pub fn guesses(&self) -> Vec<Guess> {
        let code_pages = self.decoder.guesses().into_iter().map(|it| self.localise_guess(it));
        code_pages.chain(self.other_guesses.clone()).collect()
    }

    pub fn localise_guess(&self, guess: Guess) -> Guess {
        Guess { detail: self.localise(&guess.detail), ..guess }
    }
}

/// For a problem that is one `file`, in the folder `root`.
pub(super) fn localise_beside(message: &str, root: &Path, file: &Path) -> String {
    let folder = file.parent().unwrap_or(file).join("");
    let message = match root.parent() {
        Some(_) => message.replace(&*root.join("").to_string_lossy(), &folder.to_string_lossy()),
        None => message.to_owned(),
    };
    message.replace(&format!("{}:", root.display()), &format!("{}:", file.display()))
}

pub(super) fn localise(message: &str, root: &Path, shown: &Path) -> String {
    message.replace(&*root.to_string_lossy(), shown.to_string_lossy().trim_end_matches('/'))
}
