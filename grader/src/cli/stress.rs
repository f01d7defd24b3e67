//! `verdikt stress`

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use rustix::fs::{Access, access};

use super::exit::Outcome;
use super::inputs::Inputs;
use super::problem_args::{self, ProblemArgs};
use super::retyped::retyped;
use super::run_args::{ProgramArgs, RunArgs, one_of};
use super::source_args::SourceArgs;
use crate::compile::Build;
use crate::context::Context;
use crate::diagnosis::{Diagnoser, Failed, leftovers};
use crate::error::{During, Error, Result};
use crate::judge::Case;
use crate::model::{CaseResult, Event, FaultKind, Resource, Verdict, parse_duration};
use crate::package::{self, Format, Package};
use crate::problem::{CaseSaver, NewCase, Overrides, Saving, Toolkit};
use crate::report::terminal::{DIAGNOSING, StressView, show_row, show_stressed};
use crate::report::{Console, Destination};
use crate::run::Scheduler;
use crate::search::goal::costliest;
use crate::search::{Budget, Candidate, Runner, SearchSpace};
use crate::submission;
use crate::system::Shelf;
use crate::system::files::has_extension;
use crate::system::files::write_atomically;
use crate::workflow::stress::{StressOptions, Stressed, stress, stress_subtasks};

const RESOURCES: [(&str, Resource); 2] = [("time", Resource::Time), ("memory", Resource::Memory)];
const BUDGET: Duration = Duration::from_secs(10);
const MAXIMIZING_BUDGET: Duration = Duration::from_secs(30);
/// The worst input may run on to this multiple of the time limit, to show how bad it is.
const MAXIMIZING_OVERRUN: f64 = 2.0;
/// In a folder that the run reads, `--out` replaces only such a file, and never a test.
const INPUT_EXTENSIONS: [&str; 5] = ["in", "inp", "input", "txt", "dat"];

/// Find an input on which a submission fails, and shrink it
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  verdikt stress asteroids solution.cpp
  verdikt stress problem.md solution.cpp --reference brute.py
  verdikt stress my-problem/ solution.py --budget 1m --save
  verdikt stress . solution.cpp --generator 'gen.py 10 {seed}' --reference brute.py --out bad.in
  verdikt stress my-problem/ solution.cpp --maximize time --out worst.in")]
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
    search: SearchArgs,

    #[command(flatten)]
    running: RunArgs,

    #[command(flatten)]
    program: ProgramArgs,

    /// Write the failing or the worst input to this file (- is standard output)
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    out: Option<PathBuf>,

    /// Add that input to the problem's folder as a permanent case
    #[arg(long, help_heading = "Output")]
    save: bool,
}

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Search")]
struct SearchArgs {
    /// How long to search [default: 10s, or 30s with --maximize]
    #[arg(long, value_name = "TIME", value_parser = parse_duration)]
    budget: Option<Duration>,

    /// Look for the input that costs the most time or memory; this needs no reference
    #[arg(long, value_name = "time|memory", value_parser = one_of(RESOURCES), conflicts_with = "tried")]
    maximize: Option<Resource>,

    /// How long to spend making a failing input smaller
    #[arg(long, value_name = "TIME", default_value = "10s", value_parser = parse_duration)]
    shrink_budget: Duration,

    /// Try the input in this file first, and shrink it if it fails; may be repeated
    #[arg(long = "try", value_name = "FILE")]
    tried: Vec<PathBuf>,

    #[command(flatten)]
    sources: SourceArgs,
}

pub fn run(mut args: Args, console: &Console) -> Result<Outcome> {
    let context = args.running.context_for(&args.problem.flags)?;
    let is_source = |path: &Path| path.is_file() && context.compiler.language_of(path).is_some();
    if is_source(args.problem.path()) && args.second.as_deref().is_some_and(is_source) {
        let cause = "is a program; to compare two, put --reference before the right one";
        return Err(Error::in_file(args.problem.path(), cause));
    }
    args.submission = args.problem.settle(args.second.take(), &context, console)?;
    let (search, ProgramArgs { language, allowance, explaining }) = (&args.search, &args.program);
    let package = Arc::new(load(&context, &args, console)?);
    let out =
        args.out.as_deref().map(|path| destination(path, &context, &package, &args)).transpose()?;
    if out == Some(Destination::Stdout) {
        console.yield_stdout();
    }
    if out.is_some() || args.save {
        console.outlast_reader();
    }
    let saver = args.save.then(|| CaseSaver::new(&package)).transpose()?;
    let overrides = Overrides {
        defers_cases: true,
        needs_no_answers: search.maximize.is_some() && !args.save,
        ..search.sources.overrides(&context, &package, args.problem.flags.overrides())?
    };
    let problem =
        problem_args::ready(&Toolkit::new(&context, package.clone(), overrides), console)?;
    let seed = search.sources.seed();
    let view = StressView::new(console, &args.submission, seed);
    let is_single = search.maximize.is_some() || !search.tried.is_empty();
    let problems = search.sources.by_subtask(problem, is_single, console)?;
    let problem = &problems[0];

    let scheduler = Scheduler::new(problem, allowance.judge);
    let opened = submission::open(&context, &package, &args.submission, language.clone())?;
    let helper_guesses = problem.toolkit.helper_guesses();
    helper_guesses.iter().chain(opened.guesses()).for_each(|guess| console.note(guess));
    let source = opened.required(&args.submission)?;
    let program = match scheduler.build(&source)? {
        Build::Ready(program) => program,
        Build::Failed(message) => {
            context.compiler.guesses(&source).iter().for_each(|guess| console.note(guess));
            return view.compile_error(&message).map(|()| Outcome::Failed);
        }
    };
    program.guesses().iter().for_each(|guess| console.note(guess));
    let usual_budget = if search.maximize.is_some() { MAXIMIZING_BUDGET } else { BUDGET };
    let (budget, most_runs) = (search.budget.unwrap_or(usual_budget), search.sources.most_runs());
    let spaces = problems.iter().map(|problem| SearchSpace::new(problem, budget));
    let spaces = spaces.collect::<Result<Vec<_>>>()?;
    let runners: Vec<_> = spaces.iter().map(|it| Runner::new(it, &scheduler, &program)).collect();
    let mut runner = &runners[0];
    let diagnoser = Diagnoser { scheduler, source: &source, jobs: context.jobs };
    let explain = |runner: &Runner, input: &Candidate, answer, result: &CaseResult| -> Result<()> {
        let verdict = result.verdict;
        if explaining.scope().is_none() || verdict.is_accepted() {
            return Ok(());
        }
        let spinner = console.spinner(DIAGNOSING);
        let (case, control) = (runner.case(input, answer), problem.tests.cases.first());
        let mut explained = diagnoser.failure(&case, verdict, control)?;
        if search.maximize.is_none() {
            let failed = Failed { case: &case, result, others: &[], space: Some(runner.space) };
            explained = diagnoser.with_repair(explained, &failed, explaining.repair())?;
        }
        // Shrinking drives any difference towards one, so that pattern shows nothing here.
        explained.diagnosis.take_if(|found| found.kind == FaultKind::OffByOne);
        if explained.diagnosis.is_none() && verdict == Verdict::WrongAnswer {
            explained.diagnosis = leftovers(runner, input, &case)?.diagnosis;
        }
        drop(spinner);
        explained.note.iter().for_each(|note| console.note(note));
        explained.diagnosis.map_or(Ok(()), |diagnosis| view.diagnosis(&diagnosis))
    };
    let unread = Vec::from_iter(problem.sources()?.format.iter().flat_map(|it| it.unread()));
    let show_unread = || unread.iter().try_for_each(|it| show_row(console, "not read", it));
    let listen = &mut |event: Event| view.event(event);
    let (outcome, input) = if let Some(resource) = search.maximize {
        let runner = Runner::new(&spaces[0], &scheduler, &program).overrunning(MAXIMIZING_OVERRUN);
        let (input, worst) =
            costliest(&runner, resource, seed, most_runs, Budget::of(budget), listen)?;
        view.worst(&worst, out.is_some())?;
        explain(&runner, &input, None, &worst.result)?;
        (Outcome::of(false, !worst.has_passed_a_limit()), input)
    } else {
        let given =
            search.tried.iter().map(|path| runner.space.file(path)).collect::<Result<_>>()?;
        let options =
            StressOptions { seed, given, budget, most_runs, shrink_budget: search.shrink_budget };
        let stressed = if runners.len() > 1 {
            let all = stress_subtasks(&runners, &options, listen)?;
            view.end_progress();
            show_stressed(console, &all.subtasks, seed)?;
            let Some((place, failure)) = all.shown else { return Ok(Outcome::Passed) };
            runner = &runners[place];
            failure
        } else {
            stress(runner, options, listen)?
        };
        let (found, run) = match stressed {
            Stressed::Failed(found, run) => (found, run),
            Stressed::Passed(coverage, time, unchecked) => {
                view.nothing_found(&coverage, time)?;
                show_unread()?;
                if explaining.scope().is_some() && !unchecked.is_empty() {
                    show_undefined_behaviour(&diagnoser, runner, &unchecked, &view, console)?;
                }
                return Ok(Outcome::Passed);
            }
        };
        view.verdict(&found)?;
        explain(runner, &run.candidate, run.answer, &run.result)?;
        let file = args.out.clone().filter(|_| matches!(out, Some(Destination::File(_))));
        let replay = file.or_else(|| remembered(&context, &run.candidate.bytes)).map(|file| {
            let added =
                ["--seed".into(), seed.to_string(), "--try".into(), file.display().to_string()];
            let subtask = runner.space.problem.subtask().map(|it| format!("--subtask={}", it.name));
            let added = added.into_iter().chain(subtask);
            retyped(&["--seed", "--try", "--out", "--subtask"], &["--save"], added)
        });
        view.counterexample(&found, replay.as_deref(), out.is_some())?;
        show_unread()?;
        (Outcome::Failed, run.candidate)
    };

    if let Some(out) = out {
        out.write(|file| file.write_all(&input.bytes).during("write the input"))?;
    }
    if let Some(mut saver) = saver {
        let space = runner.space;
        let case = NewCase {
            prefix: "stress",
            like: &space.exemplar(input.like).planned,
            input: &input.bytes,
            answer: &|| space.sure_answer(&input.bytes, input.like),
            note: None,
        };
        match saver.keep(space.problem, &case)? {
            Saving::Done(place) => show_row(console, "saved", &place)?,
            Saving::Refused(cause) => show_row(console, "no case", &cause)?,
        }
    }
    Ok(outcome)
}

/// An overflow often needs an input that is too large for a brute force, and shows with no answer.
fn show_undefined_behaviour(
    diagnoser: &Diagnoser,
    runner: &Runner,
    inputs: &[Candidate],
    view: &StressView,
    console: &Console,
) -> Result<()> {
    let case = |input| Case { name: runner.space.made_by(input), ..runner.case(input, None) };
    let (cases, spinner) = (Vec::from_iter(inputs.iter().map(case)), console.spinner(DIAGNOSING));
    let explained = diagnoser.undefined_behaviour(cases.iter().collect())?;
    drop(spinner);
    explained.diagnosis.map_or(Ok(()), |found| view.undefined_behaviour(&found))
}

/// A file in the cache that holds `input`, if there is room for one.
fn remembered(context: &Context, input: &[u8]) -> Option<PathBuf> {
    let name = format!("{:.12}.in", blake3::hash(input).to_hex());
    let file = context.cache.shelf(Shelf::Failures).join(name);
    write_atomically(&file, input).ok().map(|()| file)
}

/// Someone who brings a format or a generator may have no tests at all.
fn load(context: &Context, args: &Args, console: &Console) -> Result<Package> {
    let (given, search) = (args.problem.path(), &args.search);
    problem_args::load(context, given, console).or_else(|error| {
        let is_self_contained = given.join(verdikt_generator::Format::FILE_NAME).is_file()
            || search.sources.reference.is_some()
            || search.maximize.is_some();
        let bare = is_self_contained.then(|| package::without_cases(&context.sandbox, given));
        // A draft needs a sample, which is what the error asks for.
        let makes_inputs = |package: &Package| {
            package.statement_text.is_none()
                || args.problem.flags.format.is_some()
                || !search.sources.generator.is_empty()
                || !matches!(package.input_format(), Ok(None))
        };
        bare.flatten().filter(makes_inputs).ok_or(error)
    })
}

/// Refuses a place where the input would replace a program, a test or a part of the package.
fn destination(
    path: &Path,
    context: &Context,
    package: &Package,
    args: &Args,
) -> Result<Destination> {
    let destination = Destination::check(path)?;
    let Destination::File(file) = &destination else { return Ok(destination) };
    let tests = package.cases.iter().flat_map(|case| [&case.input.file, &case.answer.file]);
    let mut named = Vec::from_iter(args.search.sources.programs());
    named.extend(args.search.tried.iter().chain([&args.submission]).cloned());
    let programs = Inputs::default().and(&named);
    let inputs = Inputs::of_flags(&args.problem.flags, &args.running).and(&named);
    let inputs = inputs.and([args.problem.path(), &package.root]).and(tests.flatten());
    let may_be_earlier_input = |file: &Path| {
        let is_loose = package.format == Format::Loose && file.starts_with(&package.root);
        let is_in_parts = !is_loose && file.ancestors().skip(2).any(|it| it == package.root);
        let is_bare =
            is_loose && file.extension().is_none() && access(file, Access::EXEC_OK).is_err();
        (is_bare || has_extension(file, INPUT_EXTENSIONS))
            && !is_in_parts
            && !programs.is_named(file)
    };
    let is_source = file.is_file() && context.compiler.language_of(file).is_some();
    if is_source || inputs.would_lose(file, may_be_earlier_input) {
        let cause = "is a program, a test or a part of the package; give --out another file";
        return Err(Error::in_file(path, cause));
    }
    Ok(destination)
}
