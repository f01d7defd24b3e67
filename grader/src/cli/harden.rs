//! `verdikt harden`

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use super::exit::Outcome;
use super::problem_args::{self, ProblemArgs};
use super::run_args::{AllowanceArg, RunArgs};
use super::source_args::SourceArgs;
use crate::error::Result;
use crate::model::parse_duration;
use crate::package::Checksums;
use crate::problem::{CaseSaver, Saving, Toolkit};
use crate::report::Console;
use crate::report::terminal::{HardenView, show_row};
use crate::search::SearchSpace;
use crate::submission::Class;
use crate::system::files;
use crate::workflow::harden::{HardenOptions, harden_each, save};

/// One suspect's search gets about this part of the budget.
const SEARCHES_PER_BUDGET: u32 = 6;

/// Find wrong programs that the tests let through, and the cases that catch them
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  verdikt harden my-problem/
  verdikt harden my-problem/ class/ --budget 5m --save

Exit codes: 0 no hole is left open, 1 a hole stays open, 2 could not judge.")]
pub struct Args {
    #[command(flatten)]
    problem: ProblemArgs,

    /// A folder or zip of more programs to suspect, such as a class's submissions
    #[arg(help_heading = None)]
    folder: Option<PathBuf>,

    /// How long to work
    #[arg(long, value_name = "TIME", default_value = "60s", value_parser = parse_duration, help_heading = "Search")]
    budget: Duration,

    /// Suspect only the programs as they are written
    #[arg(long, help_heading = "Search")]
    no_mutants: bool,

    #[command(flatten)]
    sources: SourceArgs,

    #[command(flatten)]
    running: RunArgs,

    #[command(flatten)]
    allowance: AllowanceArg,

    /// Add the fewest cases that close the holes to the problem's folder
    #[arg(long, help_heading = "Output")]
    save: bool,
}

pub fn run(args: Args, console: &Console) -> Result<Outcome> {
    let context = args.running.context_for(&args.problem.flags)?;
    let package = Arc::new(problem_args::load(&context, args.problem.path(), console)?);
    if args.save {
        console.outlast_reader();
    }
    let saver = args.save.then(|| CaseSaver::new(&package)).transpose()?;
    let foreign = [files::cache_dir()?, package.root.clone()];
    let class =
        args.folder.map(|folder| Class::read(&context, &folder, &foreign, None)).transpose()?;
    if let Some(class) = &class {
        class.notes.iter().for_each(|note| console.note(note));
        class.guesses.iter().for_each(|guess| console.note(guess));
    }
    let overrides = args.sources.overrides(&context, &package, args.problem.flags.overrides())?;
    let problem =
        problem_args::ready(&Toolkit::new(&context, package.clone(), overrides), console)?;

    let view = HardenView::new(console);
    let problems = args.sources.by_subtask(problem, false, console)?;
    problems[0].toolkit.helper_guesses().iter().for_each(|guess| console.note(guess));
    let options = HardenOptions {
        seed: args.sources.seed(),
        budget: args.budget,
        most_runs: args.sources.most_runs(),
        has_mutants: !args.no_mutants,
        settled: Vec::new(),
    };
    let search_time = args.budget / SEARCHES_PER_BUDGET;
    let space = |problem| Ok(SearchSpace::new(problem, search_time)?.shared());
    let spaces = problems.iter().map(space).collect::<Result<Vec<_>>>()?;
    let (mut found, ending) =
        harden_each(&spaces, args.allowance.judge, class.as_ref(), &options, &mut |event| {
            view.event(event)
        });
    view.end_progress();

    let mut saver = saver.filter(|_| ending.is_ok() && found.dissent.is_none());
    let mut saved = 0;
    for gap in &mut found.gaps {
        view.gap(gap)?;
        let Some(saver) = saver.as_mut().filter(|_| gap.obstacle.is_none()) else { continue };
        let is_own =
            |it: &&SearchSpace| it.problem.subtask().map(|it| &it.name) == gap.subtask.as_ref();
        match save(saver, spaces.iter().find(is_own).unwrap_or(&spaces[0]), gap)? {
            Saving::Done(place) => {
                show_row(console, "saved", &place)?;
                saved += 1;
            }
            Saving::Refused(cause) => show_row(console, "no case", gap.obstacle.insert(cause))?,
        }
    }
    found.dissent.as_ref().map_or(Ok(()), |dissent| view.dissent(dissent))?;
    if saved > 0 && Checksums::path(&package).exists() {
        console.note("verdikt verify --record adds the new cases to the package's checksums");
    }
    view.conclude(&found, saved, options.seed, ending.is_err())?;
    ending.map_err(|error| package.localise_error(error))?;
    let is_closed = saved == found.gaps.len() && found.dissent.is_none();
    Ok(Outcome::of(false, is_closed))
}
