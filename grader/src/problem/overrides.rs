//! What the command line changes about a problem.

use std::path::PathBuf;
use std::time::Duration;

use globset::Glob;

use crate::check::Convention;
use crate::error::{Error, Result};
use crate::judge::{IoFiles, Shares};
use crate::model::{Limits, some_of};
use crate::package::{Invocation, Package, Setting, TestCase, Unapplied};

/// Sizes are in bytes.
#[derive(Debug, Clone, Default)]
pub struct Overrides {
    pub time_limit: Option<Duration>,
    pub memory_limit: Option<u64>,
    pub stack: Option<u64>,
    pub output_limit: Option<u64>,
    pub only: Vec<Glob>,
    pub float_tolerance: Option<f64>,
    pub exact: bool,
    pub lines: bool,
    pub tokens: bool,
    pub ignore_case: bool,
    pub ignore_prompts: bool,
    pub checker: Option<PathBuf>,
    /// `None` finds it out by trying the checker.
    pub checker_convention: Option<Convention>,
    pub io_files: IoFiles,
    /// The filed submissions are about to be judged, which reports one that cannot be timed.
    pub judges_filed: bool,
    /// Each is a program and its arguments.
    pub generators: Vec<String>,
    pub reference: Option<Invocation>,
    pub validator: Option<PathBuf>,
    pub max_size: Option<usize>,
    /// In place of the package's own `input.format`.
    pub format: Option<PathBuf>,
    /// More rules of the format, for fresh inputs.
    pub rules: Vec<String>,
    /// The subtask whose rules are among those.
    pub subtask: Option<verdikt_generator::Subtask>,
    /// The problem's own cases are made only if something asks for them.
    pub defers_cases: bool,
    /// Fresh inputs are only measured, so a problem with no reference will do.
    pub needs_no_answers: bool,
}

impl Overrides {
    /// These, with what an assignment has `stated` for one problem wherever they are silent. A
    /// comparison does not replace that problem's checker, since it is meant for the other problems.
    pub fn before(self, stated: &Self) -> Self {
        let merged = Self {
            time_limit: self.time_limit.or(stated.time_limit),
            memory_limit: self.memory_limit.or(stated.memory_limit),
            float_tolerance: self.float_tolerance.or(stated.float_tolerance),
            ..self
        };
        if merged.checker.is_some() {
            return merged;
        }
        let is_compared = stated.checker.is_none();
        let Self { exact, lines, tokens, .. } =
            *if is_compared && merged.states_spacing() { &merged } else { stated };
        Self {
            exact,
            lines,
            tokens,
            ignore_case: is_compared && merged.ignore_case || stated.ignore_case,
            ignore_prompts: is_compared && merged.ignore_prompts || stated.ignore_prompts,
            checker: stated.checker.clone(),
            checker_convention: stated.checker_convention,
            ..merged
        }
    }

    pub fn limits(&self, stated: &Limits) -> Limits {
        Limits {
            time: self.time_limit.unwrap_or(stated.time),
            memory: self.memory_limit.unwrap_or(stated.memory),
            stack: self.stack.or(stated.stack),
            output: self.output_limit.or(stated.output),
        }
    }

    /// A limit that is given holds for every case.
    pub fn shares(&self, stated: Shares) -> Shares {
        Shares {
            time: self.time_limit.map_or(stated.time, |_| 1.0),
            memory: self.memory_limit.map_or(stated.memory, |_| 1.0),
        }
    }

    pub fn states_spacing(&self) -> bool {
        self.exact || self.lines || self.tokens
    }

    pub fn states_comparison(&self) -> bool {
        self.states_spacing()
            || self.ignore_case
            || self.ignore_prompts
            || self.float_tolerance.is_some()
    }

    pub fn supplies(&self, setting: Setting, package: &Package) -> bool {
        let is_interactive = package.checking.interactor.is_some();
        match setting {
            Setting::Time => self.time_limit.is_some(),
            Setting::Memory => self.memory_limit.is_some(),
            Setting::Checker => {
                self.checker.is_some() || self.states_comparison() || is_interactive
            }
            Setting::Interactor => is_interactive,
            Setting::InputFile => self.io_files.0.is_some(),
            Setting::OutputFile => self.io_files.1.is_some(),
            Setting::Other => false,
        }
    }

    /// Fails while the package states something that is neither applied nor given here.
    pub fn check_supplied(&self, package: &Package) -> Result<()> {
        let lacking: Vec<_> =
            package.unapplied.iter().filter(|it| !self.supplies(it.setting, package)).collect();
        Unapplied::refusal(&lacking).map_or(Ok(()), |error| Err(package.localise_error(error)))
    }

    pub fn io_files(&self, stated: &IoFiles) -> IoFiles {
        let ((input, output), stated) = (self.io_files.clone(), stated.clone());
        (input.or(stated.0), output.or(stated.1))
    }

    /// A pattern picks a case by its name, by the last part of it, or by a folder that it is in.
    pub fn chosen_cases(&self, cases: &[TestCase]) -> Result<Vec<bool>> {
        let mut chosen = vec![self.only.is_empty(); cases.len()];
        for glob in &self.only {
            let matcher = glob.compile_matcher();
            let matching = |is_match: &dyn Fn(&str) -> bool| -> Vec<usize> {
                (0..cases.len()).filter(|&index| is_match(&cases[index].name)).collect()
            };
            let mut found = matching(&|name| matcher.is_match(name));
            if found.is_empty() {
                found = matching(&|name| {
                    let mut cuts = name.match_indices('/').map(|(at, _)| at);
                    cuts.any(|at| {
                        matcher.is_match(&name[..at]) || matcher.is_match(&name[at + 1..])
                    })
                });
            }
            if found.is_empty() {
                let names: Vec<_> = cases.iter().map(|case| case.name.as_str()).collect();
                let names = some_of(&names);
                let cause = format!("--only {glob} matches no case; the cases are {names}");
                return Err(Error::new(cause));
            }
            found.into_iter().for_each(|index| chosen[index] = true);
        }
        let needed = cases.iter().zip(&chosen).filter(|(_, is_chosen)| **is_chosen);
        let missing = needed.filter_map(|(case, _)| case.missing_answer()).next();
        missing.cloned().map_or(Ok(chosen), Err)
    }
}
