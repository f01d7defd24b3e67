//! `verdikt grade`

use std::path::PathBuf;

use super::assignment::{CreditArg, match_by_samples, open_problems, problem_paths};
use super::exit::Outcome;
use super::inputs::Inputs;
use super::problem_args::ProblemArgs;
use super::report_args::ReportArgs;
use super::retyped::retyped;
use super::run_args::{ProgramArgs, RunArgs};
use crate::compile::{Source, companions};
use crate::context::Context;
use crate::course::Assignment;
use crate::course::credit::award;
use crate::diagnosis::{Diagnoser, RepairOptions, Scope};
use crate::error::{Error, Result};
use crate::model::{Event, Identity, Report, SubmissionResult, some_of};
use crate::problem::Problem;
use crate::report::terminal::{GradeView, show_points};
use crate::report::{Console, Results};
use crate::run::Scheduler;
use crate::submission::Split;
use crate::system::watch::Watchlist;
use crate::workflow::batch::TrialOptions;
use crate::workflow::grade::{GradeOptions, Graded, grade, grade_work};

pub const FULL_RUN_MIGHT_NAME: &str = "a full run, without --fail-fast, might name a known mistake";

/// Judge one submission on every case
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  verdikt grade asteroids solution.cpp
  verdikt grade problem.html solution.cpp
  verdikt grade solution.cpp
  verdikt grade 1074 solution.py --allowance boj
  verdikt grade assignment.yaml upload/ --gradescope results.json
  verdikt grade tests/ ./a.out --time-limit 2s --only 'sample*' --json report.json")]
pub struct Args {
    #[command(flatten)]
    problem: ProblemArgs,

    /// An executable, a source file, or a folder or zip of sources. A file may be given alone, if
    /// its problem lies beside it
    #[arg(id = "submission", value_name = "SUBMISSION", help_heading = None)]
    second: Option<PathBuf>,

    /// The last of the two arguments.
    #[arg(skip)]
    submission: PathBuf,

    #[command(flatten)]
    running: RunArgs,

    /// Stop at the first case that fails
    #[arg(long)]
    fail_fast: bool,

    /// Judge again on each save, starting with the case that failed last; Ctrl-C ends it
    #[arg(long)]
    watch: bool,

    #[command(flatten)]
    program: ProgramArgs,

    /// Judge only this one of an assignment's problems
    #[arg(long = "problem", value_name = "NAME")]
    only_problem: Option<String>,

    #[command(flatten)]
    credit: CreditArg,

    #[command(flatten)]
    reports: ReportArgs,
}

pub fn run(mut args: Args, console: &Console) -> Result<Outcome> {
    let context = args.running.context_for(&args.problem.flags)?;
    args.submission = args.problem.settle(args.second.take(), &context, console)?;
    let mut last_failure = None;
    if !args.watch {
        return grade_once(&args, &context, &mut last_failure, console);
    }
    loop {
        let watchlist = context.compiler.watch(args.reports.written());
        let mut named = companions(&args.submission);
        named.extend([args.submission.clone(), args.problem.path().into()]);
        if let Ok(assignment) = Assignment::open(args.problem.path(), &context.decoder) {
            named.extend(problem_paths(&assignment).map(PathBuf::from));
        }
        named.iter().for_each(|path| watchlist.follow(path, usize::MAX));
        match grade_once(&args, &context, &mut last_failure, console) {
            // The next save may mend it, unless there is nothing to be saved.
            Err(error) if error.is_isolated() && args.submission.exists() => console.error(error),
            outcome => drop(outcome?),
        }
        console.note(format_args!("watching {}; Ctrl-C ends it", args.submission.display()));
        watchlist.wait_for_change(&args.submission)?;
        console.detail("")?;
    }
}

/// `last_failure` names the case to run first, and is kept up to date.
fn grade_once(
    args: &Args,
    context: &Context,
    last_failure: &mut Option<String>,
    console: &Console,
) -> Result<Outcome> {
    let mut assignment = Assignment::open(args.problem.path(), &context.decoder)?;
    let named = problem_paths(&assignment).chain([args.problem.path(), &args.submission]);
    let inputs = Inputs::of_flags(&args.problem.flags, &args.running).and(named);
    let outputs = args.reports.open(console, &inputs)?;
    let split = split(args, &assignment, context, console)?;
    let places = assignment.narrow_to(args.only_problem.as_deref())?;
    let (flags, credit) = (&args.problem.flags, args.credit);
    let problems = open_problems(&assignment, flags, credit, args.fail_fast, context, console)?;
    let first_case = last_failure.clone();
    let options = GradeOptions {
        shows_printed: console.is_verbose(),
        first_case: first_case.as_deref(),
        fail_fast: args.fail_fast,
        allowance: args.program.allowance.judge,
        // Gradescope shows a student nothing unless it gets a result.
        always_gives_result: outputs.is_for_one_student(),
    };

    let (mut reports, mut outcome) = (Vec::new(), Outcome::Passed);
    for (place, weighted) in places.zip(&problems) {
        let (problem, heading) = (&weighted.problem, weighted.empty_report());
        let title = heading.title();
        let rerun = |case: &str| rerun_command(split.as_ref().map(|_| title), case);
        let mut view = GradeView::new(console, title, &problem.limits, &rerun);
        let (path, listen) = (&args.submission, &mut |event: Event| view.event(event));
        let Graded { mut result, source } = match &split {
            Some(split) => {
                let mut graded = grade_work(problem, path, &split.works()[place], options, listen)?;
                let unmatched_files = split.unmatched.clone();
                let student = Identity { unmatched_files, ..Identity::named(&graded.result.name) };
                graded.result.student = Some(student);
                graded
            }
            None => grade(problem, path, args.program.language.clone(), options, listen)?,
        };
        award(&heading, &mut result);
        result.guesses.iter().for_each(|guess| console.note(guess));
        if split.is_none() || !result.ungraded {
            conclude(args, problem, source.as_ref(), &mut result, &mut view, console)?;
        }
        if !result.cases.is_empty() {
            *last_failure = result.deciding_failure().map(|case| case.name.clone());
        }
        outcome = outcome.max(Outcome::of(result.has_judge_error(), result.verdict.is_accepted()));
        reports.push(Results::from(Report { submissions: vec![result], ..heading }));
    }
    if split.is_some() || args.credit.credit.is_some() {
        show_points(console, &reports)?;
    }
    outputs.finish(&reports, outcome)
}

/// Shows the verdict, and only then looks for its cause.
fn conclude(
    args: &Args,
    problem: &Problem,
    source: Option<&Source>,
    result: &mut SubmissionResult,
    view: &mut GradeView,
    console: &Console,
) -> Result<()> {
    let diagnosing = source.zip(args.program.explaining.scope());
    view.verdict(result, diagnosing.is_some())?;
    let mut note = None;
    if let Some((source, scope)) = diagnosing {
        let scheduler = Scheduler::new(problem, args.program.allowance.judge);
        let diagnoser = Diagnoser { scheduler, source, jobs: scheduler.context.jobs };
        let explained = diagnoser.submission(result, scope)?;
        let is_outdated =
            &|| scheduler.context.compiler.watchlist().is_some_and(Watchlist::has_changed);
        let options = RepairOptions { is_outdated, ..args.program.explaining.repair() };
        let explained = diagnoser.with_repair_of(explained, result, problem, options)?;
        (result.diagnosis, note) = (explained.diagnosis.map(Box::new), explained.note);
        if scope == Scope::All && result.verdict.is_accepted() && result.diagnosis.is_none() {
            let outcome = match diagnoser.has_checks()? {
                true => "--explain found no undefined behaviour",
                false => "--explain checked nothing: that takes source in C, C++ or Rust",
            };
            note.get_or_insert(outcome.into());
        }
    }
    view.finish(result)?;
    note.iter().for_each(|note| console.note(note));
    if args.fail_fast && result.first_failure().is_some() && problem.hints.might_name(&result.cases)
    {
        console.note(FULL_RUN_MIGHT_NAME);
    }
    Ok(())
}

/// The upload's share for each problem, if it is for an assignment.
fn split(
    args: &Args,
    assignment: &Assignment,
    context: &Context,
    console: &Console,
) -> Result<Option<Split>> {
    if !Assignment::is_at(args.problem.path()) {
        return Ok(None);
    }
    if args.program.language.is_some() {
        return Err(Error::new(
            "--language is for one problem; in an assignment the files' names tell",
        ));
    }
    let mut split = Split::of_path(context, &args.submission, &assignment.wanted())?;
    let options = TrialOptions { allowance: args.program.allowance.judge, fresh: false };
    match_by_samples(assignment, vec![&mut split], &args.problem.flags, options, context, console)?;
    if !split.unmatched.is_empty() {
        console.warning(format_args!("no problem takes {}", some_of(&split.unmatched)));
    }
    Ok(Some(split))
}

/// The command line as it was typed, for one case only and without overwriting any report.
fn rerun_command(problem: Option<&str>, case: &str) -> String {
    let dropped = "--problem --only --json --junit --html --csv --gradescope --feedback --baseline";
    let pattern = globset::escape(case);
    let only = match pattern.starts_with('-') {
        true => vec![format!("--only={pattern}")],
        false => vec!["--only".into(), pattern],
    };
    let added = problem.map(|name| format!("--problem={name}")).into_iter().chain(only);
    retyped(&Vec::from_iter(dropped.split(' ')), &["--watch"], added)
}
