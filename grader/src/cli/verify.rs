//! `verdikt verify`

use std::path::PathBuf;
use std::sync::Arc;

use globset::Glob;

use super::exit::Outcome;
use super::inputs::Inputs;
use super::outputs::Format;
use super::problem_args::ProblemFlags;
use super::report_args::ReportArgs;
use super::run_args::{AllowanceArg, RunArgs};
use crate::context::Context;
use crate::error::{Error, Result};
use crate::model::{Report, SCHEMA, Shard};
use crate::package::Package;
use crate::report::terminal::{VerifyView, show_total};
use crate::report::{Console, Results};
use crate::run::shard;
use crate::workflow::verify::{Options, Verification, solutions, verify};

/// Check a package: valid, reproducible data, and each submission's filed verdict
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  verdikt verify my-problem
  verdikt verify problems/* --strict --junit verify.xml
  verdikt verify my-problem --record
  verdikt verify repo/*/ --solutions 'main.*'")]
pub struct Args {
    /// Built-in problems, or folders or zips of packages
    #[arg(required = true, value_name = "PROBLEM")]
    problems: Vec<PathBuf>,

    /// Fail on warnings too
    #[arg(long)]
    strict: bool,

    /// If all passes, write generators/checksums.json and submissions/fingerprints.json
    #[arg(long, conflicts_with_all = ["shard", "only", "submission", "solutions"])]
    record: bool,

    /// Stop at the first submission that is not as filed
    #[arg(long, conflicts_with = "shard")]
    fail_fast: bool,

    /// Only the filed submissions that match, such as 'accepted/*', and no check of the data; may be repeated
    #[arg(long, value_name = "GLOB")]
    submission: Vec<Glob>,
    /// Programs in each problem's folder that must be accepted, such as 'main.*'; may be repeated
    #[arg(long, value_name = "GLOB")]
    solutions: Vec<Glob>,
    /// Run slow solutions on every case, as --html, --csv and --record do
    #[arg(long)]
    matrix: bool,
    /// Make, validate and run everything again, whatever earlier runs found
    #[arg(long)]
    fresh: bool,
    /// Judge only part K of N of the submissions; `merge` joins the reports
    #[arg(long, value_name = "K/N")]
    shard: Option<Shard>,

    #[command(flatten)]
    allowance: AllowanceArg,

    #[command(flatten)]
    flags: ProblemFlags,

    #[command(flatten)]
    running: RunArgs,

    #[command(flatten)]
    reports: ReportArgs,
}

pub fn run(args: Args, console: &Console) -> Result<Outcome> {
    let paths = &args.problems;
    let inputs = Inputs::of_flags(&args.flags, &args.running).and(paths);
    let outputs = args.reports.open(console, &inputs)?;
    let mut context = args.running.context_for(&args.flags)?;
    if args.fresh {
        context = context.forgetting();
    }
    let Args { shard, fail_fast, record, .. } = args;
    let options = Options {
        overrides: args.flags.overrides(),
        allowance: args.allowance.judge,
        shard,
        fail_fast,
        record,
        matrix: args.matrix
            || record
            || outputs.files.iter().any(|(format, _)| matches!(format, Format::Html | Format::Csv)),
        submissions: args.submission,
        solutions: args.solutions,
    };

    // Loading hides a package from the sandbox, so all are loaded before any program runs.
    let packages: Vec<_> = paths.iter().map(|path| context.load(path).map(Arc::new)).collect();
    outputs.expect(packages.iter().flatten().map(|package| package.submissions.len()).sum())?;
    let (mut reports, mut failed, mut outcome) = (Vec::new(), Vec::new(), Outcome::Passed);
    for (package, path) in packages.into_iter().zip(paths) {
        // A repository of solutions has other folders too, such as a library.
        let is_no_problem = package.is_err()
            && path.is_dir()
            && paths.len() > 1
            && !options.solutions.is_empty()
            && solutions(&context, path, &options.solutions).is_empty();
        if is_no_problem {
            console.note(format_args!(
                "{} has neither tests nor a solution, and is passed over",
                path.display()
            ));
            continue;
        }
        let name =
            package.as_ref().map_or_else(|_| path.display().to_string(), |it| it.name.clone());
        let verified = |it| verify_one(&context, &it, &options, args.strict, console);
        let (report, own) = match package.and_then(verified) {
            // One broken package does not keep the others from being checked.
            Err(cause) if !matches!(cause, Error::Interrupted | Error::ClosedPipe) => {
                console.error(&cause);
                (unchecked(name.clone(), cause.to_string(), shard), Outcome::CouldNotJudge)
            }
            verified => verified?,
        };
        failed.extend((own != Outcome::Passed).then_some(name));
        reports.push(Results::from(report));
        outcome = outcome.max(own);
        if fail_fast && outcome != Outcome::Passed {
            break;
        }
    }
    if reports.is_empty() {
        return Err(Error::new(
            "none of these folders has tests and a program that --solutions matches",
        ));
    }
    if reports.len() > 1 {
        show_total(console, reports.len(), &failed)?;
    }
    // An earlier report of the only package is worth more than one that holds nothing.
    let has_results = paths.len() > 1 || reports.iter().any(|report| !report.heading.unchecked);
    if has_results { outputs.finish(&reports, outcome) } else { Ok(outcome) }
}

fn unchecked(problem: String, cause: String, shard: Option<Shard>) -> Report {
    let shard = shard.map(|shard| shard::record(shard, [&problem]));
    let errors = vec![cause];
    Report { schema: SCHEMA, problem, shard, errors, unchecked: true, ..Report::default() }
}

fn verify_one(
    context: &Context,
    package: &Arc<Package>,
    options: &Options,
    strict: bool,
    console: &Console,
) -> Result<(Report, Outcome)> {
    let mut view = VerifyView::new(console, &package.name);
    let Verification { mut report, summary, notes } =
        verify(context, package, options, &mut |event| view.event(event))?;
    view.stop_progress();
    if strict {
        // As errors, they also fail in JUnit and in annotations.
        report.errors.append(&mut report.warnings);
    }
    let mut failed = report.submissions.iter().filter(|result| !result.is_as_wanted());
    let has_passed = report.errors.is_empty() && failed.clone().next().is_none();
    let outcome = Outcome::of(failed.any(|result| result.has_judge_error()), has_passed);
    notes.iter().for_each(|note| console.note(note));
    view.conclude(&report, &summary, has_passed)?;
    Ok((report, outcome))
}
