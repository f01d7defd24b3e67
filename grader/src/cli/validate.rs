//! `verdikt validate`

use std::path::PathBuf;

use super::exit::Outcome;
use super::generate::load_for_format;
use super::run_args::RunArgs;
use crate::error::Result;
use crate::problem::{Overrides, Toolkit};
use crate::report::{Console, text};
use crate::system::Blob;

/// Check inputs against a problem's input.format and validators
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  verdikt validate my-problem
  verdikt validate my-problem mine.in other.in
  verdikt validate . small.in --format input.format --where 'n <= 10'")]
pub struct Args {
    /// asteroids, surface or zorder, a folder or zip, or a .format file
    problem: PathBuf,

    /// The inputs, checked byte for byte (- is standard input) [default: the problem's own]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,

    /// Use this in place of the problem's own input.format
    #[arg(long, value_name = "FILE")]
    format: Option<PathBuf>,

    /// One more rule of the format, such as 'n <= 10'; may be repeated
    #[arg(long = "where", value_name = "RULE", allow_hyphen_values = true)]
    rules: Vec<String>,

    /// Hold the files to the rules of this subtask of the format
    #[arg(long, value_name = "NAME", requires = "files")]
    subtask: Option<String>,

    /// Also this program, which exits with 0 or 42 on a legal input
    #[arg(long, value_name = "PROGRAM")]
    validator: Option<PathBuf>,

    #[command(flatten)]
    running: RunArgs,
}

pub fn run(args: Args, console: &Console) -> Result<Outcome> {
    let context = args.running.context()?;
    let (mut package, own_format) = load_for_format(&context, &args.problem, console)?;
    if package.cases.is_empty() {
        package = context.load_inputs(&args.problem).unwrap_or(package);
    }
    let format = args.format.or(own_format);
    let overrides =
        Overrides { format, rules: args.rules, validator: args.validator, ..Overrides::default() };
    let mut toolkit = Toolkit::new(&context, package.into(), overrides);
    if let Some(name) = &args.subtask {
        toolkit = toolkit.within(&toolkit.subtask_named(name)?);
    }
    let verdicts = toolkit.validate(&args.files, &mut |event| console.warn_of(event))?;
    let mut invalid = 0;
    for (name, error) in verdicts.iter().filter_map(|(name, error)| Some((name, error.as_ref()?))) {
        console.line(format_args!("{}: {}", text::name(name), text::inline(error)))?;
        invalid += 1;
    }
    // Standard input cannot be read twice.
    let is_legal_file =
        |(path, (_, error)): &(&PathBuf, &(_, Option<_>))| error.is_none() && path.is_file();
    for (path, (name, _)) in args.files.iter().zip(&verdicts).filter(is_legal_file) {
        let Some(format) = &toolkit.package.subtask_format else { break };
        let met = toolkit.subtasks_met(format, &Blob::File(path.clone()))?.unwrap_or_default();
        let served = format.subtasks().iter().zip(met).filter(|it| it.1).map(|it| &*it.0.name);
        let served = Some(Vec::from_iter(served).join(", ")).filter(|it| !it.is_empty());
        let served = served.as_deref().unwrap_or("no subtask");
        console.detail(format_args!("{}: serves {served}", text::name(name)))?;
    }
    let all = verdicts.len();
    console.line(format_args!("{} of {} valid", all - invalid, text::count(all, "input")))?;
    Ok(Outcome::of(false, invalid == 0))
}
