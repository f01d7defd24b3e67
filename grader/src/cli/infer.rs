//! `verdikt infer`

use std::path::PathBuf;

use super::exit::Outcome;
use super::problem_args;
use super::run_args::RunArgs;
use crate::error::{Error, Result};
use crate::problem::{Overrides, Toolkit};
use crate::report::{Console, text};

/// Draft an input.format from a problem's statement and inputs
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  verdikt infer problem.html
  verdikt infer samples/ > input.format")]
pub struct Args {
    /// A statement, a folder or zip of tests, or asteroids, surface or zorder
    problem: PathBuf,

    #[command(flatten)]
    running: RunArgs,
}

pub fn run(args: Args, console: &Console) -> Result<Outcome> {
    let context = args.running.context()?;
    let package = problem_args::announced(context.load_inputs(&args.problem)?, console);
    let Some(draft) = Toolkit::new(&context, package.into(), Overrides::default()).draft()? else {
        let cause =
            "no layout fits all of its inputs; write an input.format as the statement has it";
        return Err(Error::in_file(&args.problem, cause));
    };
    text::lines(draft.text()).try_for_each(|line| console.line(line))?;
    Ok(Outcome::Passed)
}
