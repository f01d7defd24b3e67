//! The problems of an assignment, made ready for `batch` and `grade`.

use std::path::Path;

use super::problem_args::{ProblemFlags, load, ready};
use crate::context::Context;
use crate::course::credit::Weighted;
use crate::course::{Assignment, Task};
use crate::error::Result;
use crate::model::Credit;
use crate::problem::{Overrides, Toolkit};
use crate::report::Console;

#[derive(Debug, Clone, Copy, clap::Args)]
pub struct CreditArg {
    /// `cases` gives a share of the score for each secret case passed [default: score, which is
    /// the problem's own]
    #[arg(long, value_name = "RULE")]
    pub credit: Option<Credit>,
}

pub fn problem_paths(assignment: &Assignment) -> impl Iterator<Item = &Path> {
    assignment.tasks.iter().map(|task| task.problem.as_path())
}

/// All are opened before anything is judged, so that each is hidden from every submission. A flag
/// comes before what the assignment says.
pub fn open_problems(
    assignment: &Assignment,
    flags: &ProblemFlags,
    credit: CreditArg,
    context: &Context,
    console: &Console,
) -> Result<Vec<Weighted>> {
    let open = |task: &Task| {
        let (given, stated) = (flags.overrides(), &task.overrides);
        let overrides = Overrides {
            time_limit: given.time_limit.or(stated.time_limit),
            memory_limit: given.memory_limit.or(stated.memory_limit),
            float_tolerance: given.float_tolerance.or(stated.float_tolerance),
            ..given
        };
        let package = load(context, &task.problem, console)?;
        let problem = ready(&Toolkit::new(context, package.into(), overrides), console)?;
        let credit = credit.credit.or(task.credit).unwrap_or_default();
        Weighted::new(problem, credit, task.assigned.clone())
    };
    assignment.tasks.iter().map(open).collect()
}

pub fn warn_of_cut_scores(problems: &[Weighted], fail_fast: bool, console: &Console) {
    if fail_fast && problems.iter().any(Weighted::gives_partial_credit) {
        console.warning(
            "with --fail-fast, later subtasks earn nothing, nor do later cases; \
             leave it out for true scores",
        );
    }
}
