//! `verdikt export`

use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::builder::{PossibleValuesParser, TypedValueParser};

use super::exit::Outcome;
use super::problem_args;
use super::run_args::RunArgs;
use crate::error::{Error, Result};
use crate::model::parse_duration;
use crate::package::Package;
use crate::problem::{Overrides, Toolkit};
use crate::report::{Console, text};
use crate::system::Blob;
use crate::system::files::AtomicFile;
use crate::workflow::export::{Target, export};

/// Write a self-contained zip that another judge imports
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  verdikt export my-problem --for domjudge --out my-problem.zip
  verdikt export asteroids --for plain --out tests.zip")]
pub struct Args {
    /// asteroids, surface or zorder, or a folder or zip of tests
    problem: PathBuf,

    /// The judge; plain is numbered .in and .out pairs
    #[arg(long = "for", value_name = "JUDGE", value_parser = targets())]
    target: Target,

    /// The zip to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,

    /// The time limit to state, such as 2s [default: the problem's]
    #[arg(long, value_name = "TIME", value_parser = parse_duration)]
    time_limit: Option<std::time::Duration>,

    /// The memory limit to state, such as 256M [default: the problem's]
    #[arg(long, value_name = "SIZE", value_parser = crate::model::parse_size)]
    memory_limit: Option<u64>,

    /// Compare tokens there, even if a loose folder's answers are drawn with spaces
    #[arg(long)]
    tokens: bool,

    #[command(flatten)]
    running: RunArgs,
}

fn targets() -> impl TypedValueParser<Value = Target> {
    PossibleValuesParser::new(["domjudge", "kattis", "plain"]).map(|name| match name.as_str() {
        "domjudge" => Target::Domjudge,
        "kattis" => Target::Kattis,
        _ => Target::Plain,
    })
}

/// An earlier export may lie in the problem's folder, and may be replaced.
fn is_part_of(package: &Package, zip: &Path) -> bool {
    const PARTS: &str = "attachments data generators include input_validators output_validator \
        output_validators problem_statement statement submissions files";
    let Ok(zip) = zip.canonicalize() else { return false };
    let Ok(within) = zip.strip_prefix(&package.root) else { return false };
    let list = std::fs::read(package.root.join("init.yml")).unwrap_or_default();
    PARTS.split_whitespace().any(|part| within.starts_with(part))
        || String::from_utf8_lossy(&list).contains(&*within.to_string_lossy())
}

pub fn run(args: Args, console: &Console) -> Result<Outcome> {
    let refuse =
        |what| Err(Error::in_file(&args.out, format_args!("{what}; give another name to --out")));
    if args.out.canonicalize().is_ok_and(|out| args.problem.canonicalize().ok() == Some(out)) {
        return refuse("is the problem itself");
    }
    let holds_other_work = |head: Vec<u8>| !head.is_empty() && head != b"PK";
    if args.out.is_file() && holds_other_work(Blob::File(args.out.clone()).head(2)?) {
        return refuse("is there and is no zip");
    }
    let file = AtomicFile::create(&args.out)?;
    let context = args.running.context()?;
    let package = Arc::new(problem_args::load(&context, &args.problem, console)?);
    if is_part_of(&package, &args.out) {
        return refuse("is a part of the problem");
    }
    let Args { time_limit, memory_limit, tokens, .. } = args;
    let overrides = Overrides { time_limit, memory_limit, tokens, ..Overrides::default() };
    let spinner = console.spinner("exporting");
    let guessed_before = package.guesses().len();
    let toolkit = Toolkit::new(&context, package.clone(), overrides);
    let bundle = export(&toolkit, args.target, &mut |event| console.warn_of(event));
    let bundle = bundle.map_err(|error| package.localise_error(error))?;
    package.guesses().iter().skip(guessed_before).for_each(|guess| console.note(guess));
    bundle.write(file, &args.out)?;
    drop(spinner);
    bundle.notes.iter().for_each(|note| console.note(note));
    bundle.warnings.iter().for_each(|warning| console.warning(warning));
    let cases = text::count(package.cases.len(), "case");
    console.line(format_args!("wrote {cases} to {}", text::name(&args.out.to_string_lossy())))?;
    Ok(Outcome::Passed)
}
