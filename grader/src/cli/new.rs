//! `verdikt new`

use std::path::{Path, PathBuf};
use std::sync::Arc;

use tempfile::NamedTempFile;

use super::exit::Outcome;
use super::generate::blank_package;
use super::problem_args::announced;
use super::run_args::RunArgs;
use crate::error::{During, Error, Result};
use crate::package::{Setting, look_at};
use crate::problem::{DefaultSet, Overrides, SubtaskSets, Toolkit};
use crate::report::{Console, text};
use crate::submission;
use crate::system::Decoder;
use crate::workflow::new::{Template, adopt_statement, check_empty, example_format, new};

/// Start a problem package that already passes `verify`
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  verdikt new my-problem
  verdikt new my-problem --template interactive
  verdikt new my-problem --format input.format --reference solution.cpp
  verdikt new my-problem --statement problem.html --reference solution.cpp
  verdikt verify my-problem",
    group = clap::ArgGroup::new("described").multiple(true))]
pub struct Args {
    /// A folder that is new or empty
    #[arg(value_name = "DIR")]
    folder: PathBuf,

    /// Start from an example of this kind
    #[arg(long, value_name = "KIND", conflicts_with = "reference")]
    template: Option<Template>,

    /// A description of the input; its default set becomes the test plan [default: an example]
    #[arg(long, value_name = "FILE", requires = "reference", group = "described")]
    format: Option<PathBuf>,

    /// A saved or pasted statement, which gives the text, the samples, the limits and the format
    #[arg(long, value_name = "FILE", requires = "reference", group = "described")]
    statement: Option<PathBuf>,

    /// For a problem that allows several answers: a checker of the ICPC convention
    #[arg(long, value_name = "PROGRAM", requires = "reference")]
    checker: Option<PathBuf>,

    /// For a statement that allows several: accept only the reference's answer
    #[arg(long, requires = "statement", conflicts_with = "checker")]
    tokens: bool,

    /// A right solution, which makes the answers
    #[arg(long, value_name = "PROGRAM", requires = "described")]
    reference: Option<PathBuf>,

    /// One more rule of the format, such as 'n <= 10'; may be repeated
    #[arg(long = "where", value_name = "RULE", allow_hyphen_values = true, requires = "described")]
    rules: Vec<String>,

    /// A program that exits with 0 or 42 on a legal input; the plan keeps only those
    #[arg(long, value_name = "PROGRAM", requires = "described")]
    validator: Option<PathBuf>,

    #[command(flatten)]
    running: RunArgs,
}

pub fn run(mut args: Args, console: &Console) -> Result<Outcome> {
    check_empty(&args.folder)?;
    if let Some(template) = args.template {
        template.write(&args.folder)?;
        return conclude(&args.folder, "a package", "says what to change", console);
    }
    let stated = args.statement.as_ref().map(|file| stated(&args, file, console)).transpose()?;
    let drafted = stated.as_deref().filter(|_| args.format.is_none());
    let draft = drafted.map(|stated| draft_file(stated, console)).transpose()?;
    args.format = args.format.or(draft.as_ref().map(|file| file.path().into()));
    let set = match &args.reference {
        Some(reference) => {
            let context = args.running.context()?;
            let mut package = blank_package(&context, &args.folder);
            // The default set edits the statement's samples, and repeats none of them.
            package.cases.extend(stated.iter().flat_map(|it| it.package.cases.clone()));
            // A file that is no program is refused before anything is written.
            let reference = submission::reference(&context, &package, reference)?;
            let (format, rules, validator) = (args.format, args.rules, args.validator.clone());
            let overrides = Overrides { format, rules, validator, ..Overrides::default() };
            let toolkit = Toolkit::new(&context, package.into(), overrides);
            SubtaskSets::choose(&toolkit, &reference)?
        }
        None => DefaultSet::unfiltered(example_format()?)?.into(),
    };
    set.warnings.iter().for_each(|warning| console.warning(warning));
    set.notes.iter().for_each(|note| console.note(note));
    new(&args.folder, &set, args.reference.as_deref(), args.checker.as_deref())?;
    if let Some(stated) = &stated {
        adopt_statement(&args.folder, stated)?;
    }
    let written = look_at(&Decoder::default(), None, &args.folder)?;
    // It is not copied, since one that exits with 0 would reject every case there.
    if let Some(validator) = &args.validator {
        console.note(format_args!(
            "so that later inputs obey {} too, copy it into input_validators/; there it must exit \
             with 42 on a legal input",
            validator.display()
        ));
    }
    let package = format!("a package of {}", text::count(written.cases.len(), "case"));
    let readme = "shows how to add cases, wrong solutions, a checker and subtasks";
    conclude(&args.folder, &package, readme, console)
}

fn conclude(folder: &Path, package: &str, readme: &str, console: &Console) -> Result<Outcome> {
    let folder = folder.to_string_lossy();
    console.line(format_args!("wrote {package} to {}", text::name(&folder)))?;
    console.detail(format_args!("its README.md {readme}"))?;
    let quoted = shlex::try_quote(&folder).unwrap_or_default();
    console.detail(format_args!("next: verdikt verify {}", text::name(&quoted)))?;
    Ok(Outcome::Passed)
}

/// Refuses a statement whose package would give wrong verdicts.
fn stated(args: &Args, file: &Path, console: &Console) -> Result<Arc<Toolkit>> {
    let context = args.running.context()?;
    let package = announced(context.load_inputs(file)?, console);
    let lacking = if package.unapplied.iter().any(|it| it.setting == Setting::Interactor) {
        Some("is interactive; start with a plain `verdikt new`, whose README.md shows the parts")
    } else {
        (package.checking.io_files != (None, None)).then_some(
            "names files for its input or output, which an ICPC package cannot; remove those lines",
        )
    };
    if let Some(cause) = lacking {
        return Err(Error::in_file(file, cause));
    }
    let overrides =
        Overrides { checker: args.checker.clone(), tokens: args.tokens, ..Overrides::default() };
    overrides.check_supplied(&package)?;
    Ok(Toolkit::new(&context, package.into(), overrides))
}

fn draft_file(stated: &Toolkit, console: &Console) -> Result<NamedTempFile> {
    let cause = "no layout of its input was found; write one, and give it as --format";
    let draft = stated.draft()?.ok_or_else(|| Error::in_file(&stated.package.shown_root, cause))?;
    let file = NamedTempFile::new().during("create a temporary file")?;
    std::fs::write(&file, draft.text()).at("write", file.path())?;
    console.note("input.format is a draft; check it against the statement");
    for unread in draft.unread() {
        console
            .warning(format_args!("this constraint was not read, so cases may break it: {unread}"));
    }
    Ok(file)
}
