//! One submission on every case of a problem.

use std::collections::HashMap;
use std::path::Path;

use crate::compile::Source;
use crate::error::Result;
use crate::model::{Allowance, Listener, SubmissionResult};
use crate::package::{Origin, Package, TestCase};
use crate::problem::Problem;
use crate::run::{Job, Scheduler, StopAt};
use crate::submission::{self, Choice, Opened, Work};

#[derive(Clone, Copy)]
pub struct GradeOptions<'a> {
    pub fail_fast: bool,
    pub allowance: Option<Allowance>,
    /// An upload with no program in it gets a result that says so, and is no error.
    pub always_gives_result: bool,
    pub shows_printed: bool,
    /// The name of a case to run before the others.
    pub first_case: Option<&'a str>,
}

pub struct Graded {
    pub result: SubmissionResult,
    /// What was built, if there was a program.
    pub source: Option<Source>,
}

/// `language` is for a file whose name does not tell.
pub fn grade(
    problem: &Problem,
    path: &Path,
    language: Option<String>,
    options: GradeOptions,
    listen: Listener,
) -> Result<Graded> {
    let opened = submission::open(&problem.toolkit.context, problem.package(), path, language)?;
    let reason = match opened {
        Opened::Program { source, left_out, guesses } => {
            let result = judge(problem, &source, options, listen)?.with_upload(&left_out, &guesses);
            return Ok(graded(path, result, Some(*source)));
        }
        Opened::Several(reason) => reason,
        Opened::Nothing(reason) if options.always_gives_result => Choice::nothing(&reason),
        Opened::Nothing(reason) => return Err(Opened::no_program(path, &reason)),
    };
    Ok(graded(path, SubmissionResult::ungraded(reason), None))
}

/// What the upload at `path` has for one problem of an assignment. The judge's trouble with it is
/// its JE, so that the other problems are still judged.
pub fn grade_work(
    problem: &Problem,
    path: &Path,
    work: &Work,
    options: GradeOptions,
    listen: Listener,
) -> Result<Graded> {
    let Work::Program(program) = work else { return Ok(graded(path, work.unjudged(), None)) };
    let source = program.source_in(problem.package());
    let result = match judge(problem, &source, options, listen) {
        Err(error) if error.is_isolated() => SubmissionResult::judge_error(error),
        judged => judged?,
    };
    Ok(graded(path, result.with_upload(&program.obstacles, &program.guesses), Some(source)))
}

fn judge(
    problem: &Problem,
    source: &Source,
    options: GradeOptions,
    listen: Listener,
) -> Result<SubmissionResult> {
    let scheduler = Scheduler::new(problem, options.allowance);
    let mut job = Job {
        stop_at: StopAt::failure_if(options.fail_fast),
        shows_printed: options.shows_printed,
        ..scheduler.job("", source.clone())
    };
    if let Some(place) = job.cases.iter().position(|case| Some(&*case.name) == options.first_case) {
        job.cases[..=place].rotate_right(1);
    }
    let mut result = scheduler.judge(&job, listen)?;
    add_input_places(problem.package(), &mut result);
    Ok(result)
}

fn graded(path: &Path, result: SubmissionResult, source: Option<Source>) -> Graded {
    let name = path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned();
    let path = Some(path.to_string_lossy().into());
    Graded { result: SubmissionResult { name, path, ..result }, source }
}

fn add_input_places(package: &Package, result: &mut SubmissionResult) {
    let planned: HashMap<_, _> = package.cases.iter().map(|case| (&case.name, case)).collect();
    for case in &mut result.cases {
        if let (Some(evidence), Some(planned)) = (&mut case.evidence, planned.get(&case.name)) {
            evidence.input_place = Some(input_place(package, planned));
        }
    }
}

/// A zip's and a built-in problem's files are gone once the command ends.
fn input_place(package: &Package, case: &TestCase) -> String {
    if let Some(file) = case.input.file.as_ref().filter(|file| {
        package.origin == Origin::Folder && file.starts_with(&package.root) && case.input.is_fixed()
    }) {
        return package.localise(&file.to_string_lossy());
    }
    let existing = package.shown_root.ancestors().find(|path| path.exists());
    let problem = existing.unwrap_or(&package.shown_root).to_string_lossy();
    let problem = shlex::try_quote(&problem).unwrap_or_default();
    format!("cases/{}.in, after `verdikt generate {problem} --out cases`", case.data_path())
}
