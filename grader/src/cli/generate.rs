//! `verdikt generate`

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::exit::Outcome;
use super::problem_args;
use super::run_args::RunArgs;
use crate::context::Context;
use crate::error::{Error, Result};
use crate::model::stored_key::KeyText;
use crate::model::{Event, Limits, some_of};
use crate::package::{self, CaseFile, Format, GeneratedFiles, Origin, Package, Recipe, TestCase};
use crate::problem::{Overrides, SubtaskSets, Toolkit, plan_subtasks};
use crate::report::{Console, text};
use crate::submission;
use crate::system::file_facts;
use crate::system::files::has_extension;
use crate::workflow::generate::generate;

/// Write a problem's test set to disk
#[derive(Debug, clap::Args)]
#[command(after_help = "\
Examples:
  verdikt generate my-problem
  verdikt generate asteroids --out tests
  verdikt generate my-problem --seed 2041 --out exam
  verdikt generate . --reference solution.cpp --out tests")]
pub struct Args {
    /// asteroids, surface or zorder, or a package's folder or zip
    problem: PathBuf,

    /// Where to put sample/ and secret/ [default: the package's data/, or ./NAME-data]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,

    /// Make a fresh secret set, the same for the same number [default: the last one given]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,

    /// Go back to the secret set that the plan makes without --seed
    #[arg(long, conflicts_with = "seed")]
    no_seed: bool,

    /// Use this in place of the problem's own input.format
    #[arg(long, value_name = "FILE")]
    format: Option<PathBuf>,

    /// A solution that answers the format's default set, for a problem with no test plan
    #[arg(long, value_name = "PROGRAM")]
    reference: Option<PathBuf>,

    /// One more rule for the default set, such as 'n <= 10'; may be repeated
    #[arg(long = "where", value_name = "RULE", allow_hyphen_values = true, requires = "reference")]
    rules: Vec<String>,

    /// A program that exits with 0 or 42 on a legal input; the default set keeps only those
    #[arg(long, value_name = "PROGRAM", requires = "reference")]
    validator: Option<PathBuf>,

    /// First add to the test plan a default set for each of the format's subtasks that has no cases
    #[arg(long, conflicts_with_all = ["reference", "format"])]
    add_subtasks: bool,

    #[command(flatten)]
    running: RunArgs,
}

pub fn run(args: Args, console: &Console) -> Result<Outcome> {
    let context = args.running.context()?;
    let absolute = std::path::absolute(&args.problem).ok().map(|it| it.display().to_string());
    let facts_key = ("files", absolute).key_digest();
    file_facts::recall(&context.cache, facts_key);
    if args.add_subtasks {
        add_subtasks(&context, &args.problem, console)?;
    }
    let Args { format, rules, validator, .. } = args;
    let mut overrides = Overrides { format, rules, validator, ..Overrides::default() };
    let mut package = match &args.reference {
        Some(reference) => {
            let (mut package, own_format) = load_for_format(&context, &args.problem, console)?;
            overrides.format = overrides.format.or(own_format);
            if args.out.is_none() && package.format == Format::Loose {
                return Err(Error::new("--reference needs a folder for the cases; give --out DIR"));
            }
            args.out.iter().for_each(|out| forget_earlier_output(&mut package, out));
            let reference = submission::reference(&context, &package, reference)?;
            let toolkit = Toolkit::new(&context, package.clone().into(), overrides.clone());
            let set = SubtaskSets::choose(&toolkit, &reference)?;
            set.warnings.iter().for_each(|note| console.warning(note));
            set.notes.iter().for_each(|note| console.note(note));
            package.add_cases(&set.format, &set.sets, &reference);
            package
        }
        None => problem_args::load(&context, &args.problem, console).map_err(|error| {
            let is_described = args.problem.join(verdikt_generator::Format::FILE_NAME).is_file() || overrides.format.is_some();
            if is_described && package::without_cases(&context.sandbox, &args.problem).is_some() {
                return Error::in_file(&args.problem, "has no test plan; for its format's default set, give --reference PROGRAM --out DIR");
            }
            error
        })?,
    };
    let folder = args.out.map_or_else(|| usual_folder(&package), Ok)?;
    let judged_seed = package.exam_seed;
    let earlier = GeneratedFiles::read(&folder)?;
    let kept_seed =
        if earlier.files.is_empty() { earlier.seed.or(judged_seed) } else { earlier.seed };
    let seed = args.seed.or(kept_seed.filter(|_| !args.no_seed));
    if let (None, Some(seed)) = (args.seed, seed) {
        console.note(format_args!("keeping --seed {seed}; --no-seed gives the usual cases"));
    }
    package.reseed(seed);
    let is_reseeded = |case: &TestCase| {
        case.is_reseeded() || case.input.invocation().is_some_and(|it| it.is_of_format())
    };
    if args.seed.is_some() && !package.cases.iter().any(is_reseeded) {
        console
            .warning("--seed changes nothing, because no secret case's command has {seed} in it");
    }
    // A copy elsewhere is of the cases as they are judged, edits and all.
    let is_in_place = is_same_place(&folder, &package.root.join("data"));
    if args.seed.is_some() || seed != judged_seed || is_in_place {
        package.prefer_recipes()?;
    }

    if !is_in_place && needs_more_than_its_cases(&package) {
        console.warning(format_args!(
            "{} gets only the cases, so grading on it would ignore this problem's limits, checking \
             or scores; to keep those, grade on the package itself",
            folder.display()
        ));
    }

    // The format holds the subtasks, so with it the folder is graded by them.
    let is_elsewhere = !is_in_place && !is_same_place(&folder, &package.root);
    if let Some(format) = package.subtask_format.as_ref().filter(|_| is_elsewhere) {
        let file = CaseFile::planned(Recipe::Given(format.file_text().into_bytes().into()));
        package.other_data.push((verdikt_generator::Format::FILE_NAME.into(), file));
    }

    let package = Arc::new(package);
    let progress = console.progress(package.cases.len());
    let toolkit = Toolkit::new(&context, package.clone(), overrides);
    let outcome = generate(&toolkit, &folder, &mut |event| {
        progress.inc(matches!(event, Event::CaseMade).into());
        console.warn_of(event)
    })?;
    drop(progress);
    file_facts::keep(&context.cache, facts_key)?;
    let removed =
        if outcome.removed > 0 { format!(", {} removed", outcome.removed) } else { String::new() };
    console.line(format_args!(
        "{} in {}: {} written, {} unchanged{removed}",
        text::count(package.cases.len(), "case"),
        text::name(&folder.to_string_lossy()),
        text::count(outcome.written, "file"),
        outcome.unchanged,
    ))?;
    if outcome.in_the_way.is_empty() {
        return Ok(Outcome::Passed);
    }
    let names = some_of(&outcome.in_the_way);
    let cause = format!("kept {names}, which verdikt did not write or someone has edited");
    Err(Error::in_file(&folder, cause + "; move or delete them to get the plan's own"))
}

fn add_subtasks(context: &Context, problem: &Path, console: &Console) -> Result<()> {
    let toolkit = Toolkit::new(context, context.load(problem)?.into(), Overrides::default());
    let added = plan_subtasks(&toolkit)?;
    added.warnings.iter().for_each(|warning| console.warning(warning));
    if added.sets.is_empty() {
        console.note("every subtask has cases of its own, so the plan is as it was");
    }
    for (subtask, set) in added.sets.iter().filter_map(|set| Some((set.subtask.as_ref()?, set))) {
        let cases = text::count(set.cases.len(), "case");
        console.line(format_args!("planned {cases} for the subtask {}", subtask.name))?;
    }
    Ok(())
}

/// A folder may hold nothing but a format, and is then a problem with no cases. So is a format's
/// own file, whose path comes back too.
pub fn load_for_format(
    context: &Context,
    given: &Path,
    console: &Console,
) -> Result<(Package, Option<PathBuf>)> {
    if has_extension(given, ["format"]) && !given.is_dir() {
        return Ok((blank_package(context, given), Some(given.to_owned())));
    }
    let package = problem_args::load(context, given, console).or_else(|error| {
        let bare = package::without_cases(&context.sandbox, given).ok_or(error)?;
        Ok::<_, Error>(Package { cases: Vec::new(), decoder: context.decoder.clone(), ..bare })
    })?;
    Ok((package, None))
}

pub fn blank_package(context: &Context, root: &Path) -> Package {
    Package { decoder: context.decoder.clone(), ..Package::empty(root, Format::Loose) }
}

/// A loose folder finds its cases anywhere below it, and so also those of the last run.
fn forget_earlier_output(package: &mut Package, out: &Path) {
    let Ok(out) = out.canonicalize() else { return };
    if package.format != Format::Loose || out == package.root || !out.starts_with(&package.root) {
        return;
    }
    let written = GeneratedFiles::read(&out).unwrap_or_default().files;
    package.cases.retain(|case| {
        let name = case.input.file.as_ref().and_then(|file| file.strip_prefix(&out).ok()?.to_str());
        !name.is_some_and(|name| written.contains_key(name))
    });
}

/// Neither need exist yet.
fn is_same_place(one: &Path, other: &Path) -> bool {
    let real = |path: &Path| {
        let path = std::path::absolute(path).ok()?;
        path.canonicalize()
            .ok()
            .or_else(|| Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?)))
    };
    real(one).is_some_and(|one| Some(one) == real(other))
}

fn needs_more_than_its_cases(package: &Package) -> bool {
    let has_flags = |case: &TestCase| case.checker_args.iter().any(|it| it != "case_sensitive");
    package.limits != Limits::default()
        || package.scoring.is_scored && package.subtask_format.is_none()
        || package.checking.has_programs()
        || package.cases.iter().any(has_flags)
}

fn usual_folder(package: &Package) -> Result<PathBuf> {
    match (package.origin, package.format) {
        (Origin::Folder, Format::Loose | Format::Dmoj | Format::Hydro | Format::Cms) => {
            let cause = "has no test plan; to copy its cases, give --out DIR";
            Err(Error::in_file(&package.shown_root, cause))
        }
        (Origin::Folder, _) => Ok(package.shown_root.join("data")),
        _ => Ok(format!("{}-data", package.name.replace('/', "-")).into()),
    }
}
