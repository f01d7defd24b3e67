//! `verdikt new`

use std::path::PathBuf;

use super::exit::Outcome;
use super::generate::blank_package;
use super::run_args::RunArgs;
use crate::error::Result;
use crate::problem::{DefaultSet, Overrides, SubtaskSets, Toolkit};
use crate::report::{Console, text};
use crate::submission;
use crate::workflow::new::{check_empty, example_format, new};

/// Start a problem package that already passes `verify`
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  verdikt new my-problem
  verdikt new my-problem --format input.format --reference solution.cpp
  verdikt verify my-problem")]
pub struct Args {
    /// A folder that is new or empty
    #[arg(value_name = "DIR")]
    folder: PathBuf,

    /// A description of the input; its default set becomes the test plan [default: an example]
    #[arg(long, value_name = "FILE", requires = "reference")]
    format: Option<PathBuf>,

    /// A right solution, which makes the answers
    #[arg(long, value_name = "PROGRAM", requires = "format")]
    reference: Option<PathBuf>,

    /// One more rule of the format, such as 'n <= 10'; may be repeated
    #[arg(long = "where", value_name = "RULE", allow_hyphen_values = true, requires = "format")]
    rules: Vec<String>,

    /// A program that exits with 0 or 42 on a legal input; the plan keeps only those
    #[arg(long, value_name = "PROGRAM", requires = "format")]
    validator: Option<PathBuf>,

    #[command(flatten)]
    running: RunArgs,
}

pub fn run(args: Args, console: &Console) -> Result<Outcome> {
    check_empty(&args.folder)?;
    let set = match &args.reference {
        Some(reference) => {
            let context = args.running.context()?;
            let package = blank_package(&context, &args.folder);
            // A file that is no program is refused before anything is written.
            let reference = submission::reference(&context, &package, reference)?;
            let overrides = Overrides {
                format: args.format,
                rules: args.rules,
                validator: args.validator.clone(),
                ..Overrides::default()
            };
            let toolkit = Toolkit::new(&context, package.into(), overrides);
            SubtaskSets::choose(&toolkit, &reference)?
        }
        None => DefaultSet::unfiltered(example_format()?)?.into(),
    };
    set.warnings.iter().for_each(|warning| console.warning(warning));
    new(&args.folder, &set, args.reference.as_deref())?;
    // It is not copied, since one that exits with 0 would reject every case there.
    if let Some(validator) = &args.validator {
        console.note(format_args!(
            "so that later inputs obey {} too, copy it into input_validators/; there it must exit \
             with 42 on a legal input",
            validator.display()
        ));
    }
    let name = args.folder.to_string_lossy();
    let quoted = shlex::try_quote(&name).unwrap_or_default();
    console.line(format_args!(
        "wrote a package of {} to {}",
        text::count(set.count(), "case"),
        text::name(&name)
    ))?;
    console
        .detail("its README.md shows how to add cases, wrong solutions, a checker and subtasks")?;
    console.detail(format_args!("next: verdikt verify {}", text::name(&quoted)))?;
    Ok(Outcome::Passed)
}
