//! `verdikt batch`

use std::path::PathBuf;

use super::assignment::{CreditArg, match_by_samples, open_problems, problem_paths};
use super::exit::Outcome;
use super::explain_args::ExplainArgs;
use super::grade::FULL_RUN_MIGHT_NAME;
use super::inputs::Inputs;
use super::problem_args::ProblemArgs;
use super::report_args::ReportArgs;
use super::roster_args::{Enrolment, RosterArgs, finish_class};
use super::run_args::{AllowanceArg, RunArgs};
use crate::context::Context;
use crate::course::Assignment;
use crate::error::{Error, Result};
use crate::model::{GuessTally, Shard, some_of};
use crate::report::terminal::ClassProgress;
use crate::report::{Console, Results};
use crate::submission::Class;
use crate::system::files;
use crate::workflow::batch::enrol::enrol_class;
use crate::workflow::batch::{Batch, TrialOptions};

/// Judge every submission in a folder or zip, continuing an interrupted run
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  verdikt batch asteroids class.zip --csv grades.csv --html class.html --feedback feedback/
  verdikt batch assignment.yaml class.zip --roster worksheet.csv --gradebook import.csv
  verdikt batch path/to/problem class/ --shard 2/8 --json shard-2.json

PROBLEM may be an assignment.yaml, which lists several problems and their points.

Exit codes: 0 everyone was judged, 1 an upload could not be graded or matched, 2 a judge error.")]
pub struct Args {
    #[command(flatten)]
    problem: ProblemArgs,

    /// A folder or zip with one file, folder or zip for each student
    #[arg(help_heading = None)]
    folder: PathBuf,

    #[command(flatten)]
    running: RunArgs,

    /// Stop each submission at its first failing case
    #[arg(long)]
    fail_fast: bool,

    #[command(flatten)]
    allowance: AllowanceArg,

    #[command(flatten)]
    explaining: ExplainArgs,

    /// Judge everything again, whatever earlier runs found
    #[arg(long)]
    fresh: bool,

    /// Judge only part K of N; `verdikt merge` joins the parts' JSON reports
    #[arg(long, value_name = "K/N")]
    shard: Option<Shard>,

    #[command(flatten)]
    credit: CreditArg,

    #[command(flatten)]
    roster: RosterArgs,

    #[command(flatten)]
    reports: ReportArgs,
}

pub fn run(args: Args, console: &Console) -> Result<Outcome> {
    if args.shard.is_some() && args.roster.gradebook.is_some() {
        let remedy = "give --roster and --gradebook to `verdikt merge`";
        return Err(Error::new(format_args!("a shard has only some of the grades; {remedy}")));
    }
    let context = args.running.context_for(&args.problem.flags)?;
    let assignment = Assignment::open(args.problem.path(), &context.decoder)?;
    let problems = problem_paths(&assignment).chain([args.problem.path()]);
    let mut foreign: Vec<_> = problems.filter_map(|path| path.canonicalize().ok()).collect();
    let inputs = Inputs::of_flags(&args.problem.flags, &args.running)
        .and(&foreign)
        .and([&args.folder])
        .and(&args.roster.roster);
    let outputs = args.reports.open(console, &inputs)?;
    let enrolment = args.roster.open(&context.decoder, &outputs, &inputs)?;

    foreign.push(files::cache_dir()?);
    foreign.extend(outputs.paths().into_iter().map(PathBuf::from));
    foreign.extend(enrolment.iter().flat_map(Enrolment::paths));
    let mut class = read_class(&args, &assignment, &foreign, &context, console)?;
    if let Some(enrolment) = &enrolment {
        let uploads = class.students.len();
        enrol_class(&enrolment.roster, &mut class, assignment.tasks.len());
        enrolment.check(class.students.iter().map(|it| &it.identity), uploads, console)?;
    }
    outputs.expect(class.students.len())?;
    let (flags, credit) = (&args.problem.flags, args.credit);
    let problems = open_problems(&assignment, flags, credit, args.fail_fast, &context, console)?;
    if let Some(enrolment) = &enrolment {
        let headings: Vec<Results> =
            problems.iter().map(|problem| problem.empty_report().into()).collect();
        class.guesses.extend(enrolment.guess_of_column(&headings)?);
    }
    class.guesses.iter().for_each(|guess| console.note(guess));

    let batch = Batch {
        class: &class,
        fail_fast: args.fail_fast,
        allowance: args.allowance.judge,
        shard: args.shard,
        fresh: args.fresh,
        explains: args.explaining.requested().map(|scope| (scope, args.explaining.repair())),
    };
    let mut reports = Vec::new();
    for (place, problem) in problems.iter().enumerate() {
        let mut view = ClassProgress::new(console);
        let results = batch.run(problem, place, &mut |event| view.event(event))?;
        drop(view);
        note_guesses(console, &results)?;
        if args.fail_fast && problem.problem.hints.might_name(&[]) {
            console.note(FULL_RUN_MIGHT_NAME);
        }
        reports.push(results);
    }
    finish_class(&reports, outputs, enrolment.as_ref())
}

fn read_class(
    args: &Args,
    assignment: &Assignment,
    foreign: &[PathBuf],
    context: &Context,
    console: &Console,
) -> Result<Class> {
    let is_by_student = Assignment::is_at(args.problem.path()) || args.roster.roster.is_some();
    let wanted = is_by_student.then(|| assignment.wanted());
    let reading = console.spinner("reading the submissions");
    let mut class = Class::read(context, &args.folder, foreign, wanted.as_deref())?;
    drop(reading);
    class.notes.iter().for_each(|note| console.note(note));
    let uploads = class.students.iter_mut().flat_map(|student| &mut student.attempts).collect();
    let options = TrialOptions { allowance: args.allowance.judge, fresh: args.fresh };
    match_by_samples(assignment, uploads, &args.problem.flags, options, context, console)?;
    for student in &mut class.students {
        student.settle();
        if let files @ [_, ..] = &student.identity.unmatched_files[..] {
            console.warning(format_args!("{}: no problem takes {}", student.name, some_of(files)));
        }
    }
    Ok(class)
}

fn note_guesses(console: &Console, results: &Results) -> Result<()> {
    let mut guesses = GuessTally::default();
    for result in results.iter() {
        let result = result?;
        guesses.add(&result.name, &result.guesses);
    }
    let problem =
        results.heading.assignment.as_ref().map(|assigned| format!("{}: ", assigned.column));
    let problem = problem.unwrap_or_default();
    guesses.notes().for_each(|note| console.note(format_args!("{problem}{note}")));
    Ok(())
}
