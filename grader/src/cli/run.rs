//! `verdikt run`

use std::fs::File;
use std::io::{self, IsTerminal, Write};
use std::os::fd::AsFd;
use std::path::PathBuf;
use std::time::Duration;

use super::exit::Outcome;
use super::run_args::{ProgramArgs, RunArgs};
use crate::compile::Program;
use crate::context::Context;
use crate::diagnosis::Scope;
use crate::error::{During, Error, Result};
use crate::model::{Verdict, parse_duration, parse_size, show_duration, show_size};
use crate::problem::Overrides;
use crate::report::explanation::{excerpt, whole_stream};
use crate::report::{Console, figures, style, terminal, text};
use crate::sandbox::wait_for;
use crate::system::Blob;
use crate::workflow::run::{self, Ran, RunOptions};

const COMPILER_LINES: usize = 40;

/// Run a program under the limits on any input, with no answer
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  verdikt run solution.cpp < big.in
  verdikt gen asteroids snake | verdikt run solution.py --time-limit 3s > snake.out

Exit codes: 0 it ended well within the limits, 1 it did not, 2 it could not be run.")]
pub struct Args {
    /// An executable, a source file, or a folder or zip of sources
    submission: PathBuf,

    /// CPU time, such as 1s, 500ms or 1.5 [default: 1s]
    #[arg(long, value_name = "TIME", value_parser = parse_duration)]
    time_limit: Option<Duration>,
    /// Such as 128M, 128MB or 128, all in MiB [default: 128M]
    #[arg(long, value_name = "SIZE", value_parser = parse_size)]
    memory_limit: Option<u64>,
    /// The stack's size [default: the memory limit]
    #[arg(long, value_name = "SIZE", value_parser = parse_size)]
    stack: Option<u64>,
    /// The most that it may print [default: 1G]
    #[arg(long, value_name = "SIZE", value_parser = parse_size)]
    output_limit: Option<u64>,

    #[command(flatten)]
    running: RunArgs,
    #[command(flatten)]
    program: ProgramArgs,
}

pub fn run(args: Args, console: &Console) -> Result<Outcome> {
    console.yield_stdout();
    let context = args.running.context()?;
    let Args { time_limit, memory_limit, stack, output_limit, .. } = args;
    let overrides =
        Overrides { time_limit, memory_limit, stack, output_limit, ..Overrides::default() };
    let ProgramArgs { language, allowance, explaining } = args.program;
    let options = RunOptions { overrides, language, allowance: allowance.judge };
    let spinner = console.spinner("compiling");
    let input = |program: &Program| {
        spinner.finish_and_clear();
        program.guesses().iter().for_each(|guess| console.note(guess));
        read_input(&context, console)
    };
    run::run(&context, &args.submission, options, input, |ran| {
        spinner.finish_and_clear();
        show(ran, explaining.scope(), console)
    })
}

fn show(ran: Ran, scope: Option<Scope>, console: &Console) -> Result<Outcome> {
    let (result, output, limits, explain) = match ran {
        Ran::Finished { result, output, limits, explain } => (result, output, limits, explain),
        Ran::CompileError(message) => {
            let most = if console.is_verbose() { usize::MAX - 1 } else { COMPILER_LINES };
            console.line(excerpt(&message, most, usize::MAX).join("\n"))?;
            console
                .line(format_args!("{} compile error", style::verdict(Verdict::CompileError)))?;
            return Ok(Outcome::Failed);
        }
    };
    let mut stdout = io::stdout().lock();
    io::copy(&mut output.reader()?, &mut stdout)
        .and_then(|_| stdout.flush())
        .map_err(Error::printing)?;
    for line in result.printed.iter().flat_map(|printed| whole_stream(&printed.stderr)) {
        console.line(line)?;
    }
    let usage = format!(
        "{} of {}, {} of {}",
        figures::time(result.cpu_ms),
        show_duration(limits.time),
        figures::memory(result.memory_kib),
        show_size(limits.memory)
    );
    let has_passed = result.verdict.is_accepted();
    if has_passed {
        console.detail(format_args!("finished: {usage}"))?;
    } else {
        let (verdict, detail) = (style::verdict(result.verdict), text::inline(&result.detail));
        console.line(format_args!("{verdict} {detail} ({usage})"))?;
    }
    if scope.is_some_and(|scope| scope == Scope::All || !has_passed) {
        let spinner = console.spinner(terminal::DIAGNOSING);
        let explained = explain()?;
        drop(spinner);
        explained.note.iter().for_each(|note| console.note(note));
        explained.diagnosis.map_or(Ok(()), |found| terminal::show_cause(console, &found))?;
    }
    Ok(Outcome::of(result.verdict == Verdict::JudgeError, has_passed))
}

/// The input is read to its end first, so that a slow typist or pipe costs the program no time.
fn read_input(context: &Context, console: &Console) -> Result<Blob> {
    if io::stdin().is_terminal() {
        console.note("type the input, and end it with Ctrl-D");
    }
    let path = context.sandbox.temp_dir()?.keep().join("input");
    let mut file = File::create(&path).at("write", &path)?;
    let (stdin, mut buffer) = (io::stdin(), vec![0; 1 << 16]);
    loop {
        // A plain read would not return at Ctrl-C.
        let [is_ready] = wait_for([Some(stdin.as_fd())], Duration::from_millis(50))?;
        if is_ready {
            match rustix::io::read(&stdin, &mut buffer).during("read standard input")? {
                0 => return Ok(Blob::File(path)),
                length => file.write_all(&buffer[..length]).at("write", &path)?,
            }
        }
    }
}
