//! The problem, and the flags that change its limits and its checking.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use globset::Glob;

use super::run_args::one_of;
use crate::check::Convention;
use crate::context::Context;
use crate::error::{Error, Result};
use crate::model::{parse_duration, parse_size};
use crate::package::{GivenInteractor, Package, names_a_problem, problem_beside};
use crate::problem::{Overrides, Problem, Toolkit};
use crate::report::Console;
use crate::run::prepare;

#[derive(Debug, Clone, clap::Args)]
pub struct ProblemArgs {
    /// A statement, a folder or zip of tests, or asteroids, surface or zorder (5986, 16931, 1074)
    problem: PathBuf,

    #[command(flatten)]
    pub flags: ProblemFlags,
}

#[derive(Debug, Clone, clap::Args)]
#[command(next_help_heading = "Problem", group = clap::ArgGroup::new("judging_program").multiple(true))]
pub struct ProblemFlags {
    /// CPU time for each case, such as 1s, 500ms or 1.5 [default: the problem's, or 1s]
    #[arg(long, value_name = "TIME", value_parser = parse_duration)]
    time_limit: Option<Duration>,

    /// Such as 128M, 128MB or 128, all in MiB [default: the problem's, or 128M]
    #[arg(long, value_name = "SIZE", value_parser = parse_size)]
    memory_limit: Option<u64>,

    /// The stack's size [default: the memory limit]
    #[arg(long, value_name = "SIZE", value_parser = parse_size)]
    stack: Option<u64>,

    /// The most that a submission may print [default: the problem's, or grows with the answer]
    #[arg(long, value_name = "SIZE", value_parser = parse_size)]
    output_limit: Option<u64>,

    /// Only the cases that match, such as 'sample/*' or '*snake*'; may be repeated
    #[arg(long, value_name = "GLOB")]
    only: Vec<Glob>,

    /// Accept numbers within this absolute or relative error, such as 1e-6
    #[arg(long, value_name = "E", value_parser = parse_tolerance)]
    float_tolerance: Option<f64>,

    /// Require the answer's very spaces and line ends
    #[arg(long, conflicts_with_all = ["float_tolerance", "checker"])]
    exact: bool,

    /// Compare line by line; only trailing spaces and last empty lines are ignored [default: if
    /// a loose folder's answers are drawn with spaces]
    #[arg(long, conflicts_with_all = ["exact", "checker"])]
    lines: bool,

    /// Compare tokens, whatever the answers look like
    #[arg(long, conflicts_with_all = ["exact", "lines", "checker"])]
    tokens: bool,

    /// Take capital and small letters for the same
    #[arg(long, conflicts_with = "checker")]
    ignore_case: bool,

    /// Accept the answer with prompts and labels around it
    #[arg(long, conflicts_with_all = ["exact", "checker"])]
    ignore_prompts: bool,

    /// A program, or its source, that talks with the submission, for a folder of inputs
    #[arg(long, value_name = "PROGRAM", group = "judging_program")]
    interactor: Option<PathBuf>,

    /// A program, or its source, that judges each output
    #[arg(long, value_name = "PROGRAM", group = "judging_program")]
    checker: Option<PathBuf>,

    /// How the checker is called: icpc, testlib or cms [default: found by trying it on right and
    /// wrong outputs]
    #[arg(long, value_name = "NAME", requires = "judging_program", value_parser = one_of(Convention::ALL.map(|it| (it.name(), it))))]
    checker_convention: Option<Convention>,

    /// Also put each input in a file of this name, in the submission's working folder
    #[arg(long, value_name = "NAME", value_parser = parse_file_name)]
    input_file: Option<String>,

    /// Judge the file of this name that the submission writes, and not what it prints
    #[arg(long, value_name = "NAME", value_parser = parse_file_name)]
    output_file: Option<String>,

    /// Use this in place of the problem's own input.format
    #[arg(long, value_name = "FILE")]
    pub format: Option<PathBuf>,

    /// Leave test files and sources as they were saved: CRLF, byte order marks, any encoding
    #[arg(long)]
    pub keep_bytes: bool,
}

impl ProblemArgs {
    pub fn path(&self) -> &Path {
        &self.problem
    }

    /// A lone argument is the submission, and its problem is the one beside it.
    pub fn settle(
        &mut self,
        submission: Option<PathBuf>,
        context: &Context,
        console: &Console,
    ) -> Result<PathBuf> {
        if let Some(submission) = submission {
            return Ok(submission);
        }
        if !self.problem.is_file() || names_a_problem(&self.problem) {
            let cause = "is taken for the problem; name the submission after it";
            return Err(Error::in_file(&self.problem, cause));
        }
        let found = problem_beside(&self.problem, &context.decoder)?;
        console.note(format_args!("the problem is {}", found.display()));
        Ok(std::mem::replace(&mut self.problem, found))
    }
}

/// Reads a package and prints its warnings.
pub fn load(context: &Context, given: &Path, console: &Console) -> Result<Package> {
    Ok(announced(context.load(given)?, console))
}

pub fn announced(package: Package, console: &Console) -> Package {
    package.warnings.iter().for_each(|warning| console.warning(warning));
    package.guesses().iter().for_each(|guess| console.note(guess));
    package
}

/// Prepares the problem and prints its notes.
pub fn ready(toolkit: &Arc<Toolkit>, console: &Console) -> Result<Problem> {
    let spinner = console.spinner("preparing the problem");
    let problem = prepare(toolkit)?;
    drop(spinner);
    problem.tests.warnings.iter().for_each(|warning| console.warning(warning));
    problem.notes.iter().for_each(|note| console.note(note));
    Ok(problem)
}

impl ProblemFlags {
    /// The files and programs that these flags name.
    pub fn files(&self) -> impl Iterator<Item = &PathBuf> {
        [&self.interactor, &self.checker, &self.format].into_iter().flatten()
    }

    pub fn interactor(&self) -> Option<GivenInteractor> {
        let convention = self.checker_convention;
        self.interactor.clone().map(|path| GivenInteractor { path, convention })
    }

    pub fn overrides(&self) -> Overrides {
        Overrides {
            time_limit: self.time_limit,
            memory_limit: self.memory_limit,
            stack: self.stack,
            output_limit: self.output_limit,
            only: self.only.clone(),
            float_tolerance: self.float_tolerance,
            exact: self.exact,
            lines: self.lines,
            tokens: self.tokens,
            ignore_case: self.ignore_case,
            ignore_prompts: self.ignore_prompts,
            checker: self.checker.clone(),
            checker_convention: self.checker_convention,
            io_files: (self.input_file.clone(), self.output_file.clone()),
            format: self.format.clone(),
            ..Overrides::default()
        }
    }
}

fn parse_tolerance(text: &str) -> Result<f64, &'static str> {
    let tolerance = text.parse().ok().filter(|it: &f64| it.is_finite() && *it >= 0.0);
    tolerance.ok_or("expected a number that is not negative, such as 1e-6")
}

fn parse_file_name(name: &str) -> Result<String, &'static str> {
    let is_plain = Path::new(name).file_name().is_some_and(|plain| plain == name);
    is_plain.then(|| name.into()).ok_or("expected a file name without folders, such as input.txt")
}
