//! The command line: one file for each command.

mod assignment;
mod batch;
mod completions;
mod doctor;
mod exit;
mod explain_args;
mod export;
mod gen_input;
mod generate;
mod grade;
mod harden;
mod help;
mod infer;
mod inputs;
mod list;
mod listen;
mod merge;
mod named_files;
mod new;
mod outputs;
mod problem_args;
mod report_args;
mod retyped;
mod roster_args;
mod run;
mod run_args;
mod show;
mod solve;
mod source_args;
mod stress;
mod validate;
mod verify;

use std::process::ExitCode;

use clap::{ColorChoice, CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::error::Result;
use crate::report::Console;
use exit::Outcome;

/// An online-judge style grader: right verdicts, contained submissions, no root and no set-up
#[derive(Debug, Parser)]
#[command(name = "verdikt", version, max_term_width = 100, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,

    /// When to use colours
    #[arg(
        long,
        global = true,
        value_name = "WHEN",
        default_value = "auto",
        help_heading = "Output"
    )]
    color: ColorChoice,

    /// Print only the final result
    #[arg(long, short, global = true, help_heading = "Output")]
    quiet: bool,

    /// Show each decision, and tools' whole reports
    #[arg(long, short, global = true, conflicts_with = "quiet", help_heading = "Output")]
    verbose: bool,
}

const EXAMPLES: &str = "\
Examples:
  verdikt list
  verdikt grade asteroids solution.cpp
  verdikt grade problem.html solution.cpp
  verdikt grade path/to/tests solution.py --time-limit 2s

Exit codes: 0 passed, 1 the submission failed, 2 could not judge, 130 interrupted.";

#[derive(Debug, Subcommand)]
enum Command {
    Grade(grade::Args),
    Batch(batch::Args),
    Verify(verify::Args),
    Stress(stress::Args),
    Harden(harden::Args),
    Run(run::Args),
    Generate(generate::Args),
    New(new::Args),
    Infer(infer::Args),
    Listen(listen::Args),
    Validate(validate::Args),
    Export(export::Args),
    Merge(merge::Args),
    List(list::Args),
    Show(show::Args),
    Solve(solve::Args),
    Gen(gen_input::Args),
    Doctor(doctor::Args),
    Completions(completions::Args),
}

impl Command {
    fn run(self, console: &Console) -> Result<Outcome> {
        match self {
            Self::Grade(args) => grade::run(args, console),
            Self::Batch(args) => batch::run(args, console),
            Self::Verify(args) => verify::run(args, console),
            Self::Generate(args) => generate::run(args, console),
            Self::New(args) => new::run(args, console),
            Self::Infer(args) => infer::run(args, console),
            Self::Listen(args) => listen::run(args, console),
            Self::Validate(args) => validate::run(args, console),
            Self::Export(args) => export::run(args, console),
            Self::Merge(args) => merge::run(args, console),
            Self::Stress(args) => stress::run(args, console),
            Self::Run(args) => run::run(args, console),
            Self::Harden(args) => harden::run(args, console),
            Self::List(args) => list::run(args, console),
            Self::Show(args) => show::run(args, console),
            Self::Solve(args) => solve::run(args, console),
            Self::Gen(args) => gen_input::run(args, console),
            Self::Doctor(args) => doctor::run(args, console),
            Self::Completions(args) => completions::run(args, console),
        }
    }
}

pub fn run() -> ExitCode {
    let matches = help::grouped(Cli::command()).get_matches();
    let Cli { command, color, quiet, verbose } =
        Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    let in_color = (color != ColorChoice::Auto).then_some(color == ColorChoice::Always);
    let console = Console::new(in_color, quiet, verbose);
    let ending = named_files::check(&matches, &console).and_then(|()| command.run(&console));
    exit::code(ending, &console)
}
