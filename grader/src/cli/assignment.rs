//! The problems of an assignment, made ready for `batch` and `grade`.

use std::path::Path;

use super::problem_args::{ProblemFlags, load, ready};
use super::run_args::one_of;
use crate::context::Context;
use crate::course::credit::Weighted;
use crate::course::{Assignment, Task};
use crate::error::Result;
use crate::model::Credit;
use crate::problem::{Overrides, Toolkit};
use crate::report::Console;
use crate::run::prepare;
use crate::submission::Split;
use crate::workflow::batch::{TrialOptions, match_unnamed};

#[derive(Debug, Clone, Copy, clap::Args)]
pub struct CreditArg {
    /// `cases` gives a share of the score for each secret case passed [default: score, which is
    /// the problem's own]
    #[arg(long, value_name = "RULE", value_parser = one_of(Credit::NAMES))]
    pub credit: Option<Credit>,
}

/// The problems, and their checkers.
pub fn problem_paths(assignment: &Assignment) -> impl Iterator<Item = &Path> {
    let tasks = assignment.tasks.iter();
    tasks.flat_map(|task| task.overrides.checker.as_deref().into_iter().chain([&*task.problem]))
}

/// All are opened before anything is judged, so that each is hidden from every submission. A flag
/// comes before what the assignment says.
pub fn open_problems(
    assignment: &Assignment,
    flags: &ProblemFlags,
    credit: CreditArg,
    fail_fast: bool,
    context: &Context,
    console: &Console,
) -> Result<Vec<Weighted>> {
    let open = |task: &Task| {
        let overrides = flags.overrides().before(&task.overrides);
        let mut package = load(context, &task.problem, console)?;
        for case in package.cases.iter_mut().filter(|_| task.shows_inputs) {
            case.full_feedback.get_or_insert(true);
        }
        let problem = ready(&Toolkit::new(context, package.into(), overrides), console)?;
        let credit = credit.credit.or(task.credit).unwrap_or_default();
        Weighted::new(problem, credit, task.assigned.clone())
    };
    let problems = assignment.tasks.iter().map(open).collect::<Result<Vec<_>>>()?;
    if fail_fast && problems.iter().any(Weighted::gives_partial_credit) {
        console.warning(
            "with --fail-fast, later subtasks earn nothing, nor do later cases; \
             leave it out for true scores",
        );
    }
    Ok(problems)
}

/// Tries the uploads' unnamed programs on every problem, whatever `--only` and `--problem` pick.
pub fn match_by_samples(
    assignment: &Assignment,
    uploads: Vec<&mut Split>,
    flags: &ProblemFlags,
    options: TrialOptions,
    context: &Context,
    console: &Console,
) -> Result<()> {
    if uploads.iter().all(|upload| upload.unnamed().is_empty()) {
        return Ok(());
    }
    let _spinner = console.spinner("trying unnamed programs on the samples");
    let open = |task: &Task| {
        let overrides = Overrides { only: Vec::new(), ..flags.overrides().before(&task.overrides) };
        prepare(&Toolkit::new(context, context.load(&task.problem)?.into(), overrides))
    };
    let problems = assignment.tasks.iter().map(open).collect::<Result<Vec<_>>>()?;
    match_unnamed(&problems, uploads, options)
}
