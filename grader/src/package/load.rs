//! From what the user typed to a package: a built-in's name, a folder, a zip or a statement.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use tempfile::TempDir;

use super::case::{CaseFile, TestCase};
use super::model::{Format, Origin, Package, localise, localise_beside};
use super::root::Root;
use super::unpack::{Scratch, unpack};
use super::{builtin, cms, companion, described, dmoj, foreign, hydro, icpc};
use super::{plan, polygon, statement};
use crate::error::{During, Error, Result};
use crate::model::nearest;
use crate::sandbox::Sandbox;
use crate::system::{Decoder, archive};

/// Reads the package, and hides it from whatever `sandbox` runs from now on.
pub fn load(
    sandbox: &Sandbox,
    decoder: &Decoder,
    links_within: Option<&Path>,
    needs_answers: bool,
    given: &Path,
) -> Result<Package> {
    let package = read(given, decoder, links_within, needs_answers, &|| sandbox.temp_dir())?;
    match package.origin {
        Origin::Builtin => {}
        Origin::Folder => sandbox.hide(&package.root),
        Origin::File if package.cases.iter().any(|it| it.input.file.is_some()) => {
            sandbox.hide(&package.root)
        }
        Origin::File | Origin::Archive => sandbox.hide(given),
    }
    Ok(package)
}

/// Reads a package from which nothing will be run, and so needs no sandbox.
pub fn look_at(decoder: &Decoder, links_within: Option<&Path>, given: &Path) -> Result<Package> {
    let scratch = &|| tempfile::tempdir().during("create a temporary folder");
    read(given, decoder, links_within, true, scratch).or_else(|error| {
        let unanswered = read(given, decoder, links_within, false, scratch).ok();
        unanswered.filter(|it| it.statement_text.is_some()).ok_or(error)
    })
}

/// A plain folder as a problem with default limits and checking, whatever files it has. Its one
/// case is blank, and is there to carry the comparison flags.
pub fn without_cases(sandbox: &Sandbox, given: &Path) -> Option<Package> {
    let cases = vec![TestCase::plain("blank".into(), CaseFile::blank(), CaseFile::blank())];
    let stated = load(sandbox, &Decoder::default(), None, false, given);
    if let Some(package) =
        stated.ok().filter(|it| it.cases.is_empty() && it.format == Format::Loose)
    {
        return Some(Package { cases, ..package });
    }
    let root = Root::new(given, &Decoder::default())
        .ok()
        .filter(|root| root.path.is_dir() && reader(&root.path).is_none())?;
    sandbox.hide(&root.path);
    let blank = Package::empty(&root.path, Format::Loose);
    let mut package = Package { shown_root: given.to_owned(), cases, ..blank };
    foreign::note(&root, &mut package);
    // A fault in the format is reported by whatever goes on to use it.
    Some(package.clone().with_own_subtasks(&root).unwrap_or(package))
}

pub(super) fn read(
    given: &Path,
    decoder: &Decoder,
    links_within: Option<&Path>,
    needs_answers: bool,
    scratch: Scratch,
) -> Result<Package> {
    let decoder = &decoder.fresh();
    let builtin = given.to_str().and_then(|name| name.parse::<builtin::Problem>().ok());
    let (origin, unpacked, mut shown) = if let Some(problem) = builtin {
        let folder = scratch()?;
        builtin::unpack(problem, folder.path())?;
        (Origin::Builtin, Some(folder), PathBuf::from(problem.name()))
    } else if given.is_dir() {
        (Origin::Folder, None, given.to_owned())
    } else if given.is_file() && archive::is_archive(given) {
        (Origin::Archive, Some(unpack(given, scratch, decoder)?), given.to_owned())
    } else if described::may_describe(given) {
        return read_file(given, decoder, needs_answers);
    } else {
        return Err(not_a_problem(given));
    };
    let mut root = Root::new(unpacked.as_ref().map_or(given, TempDir::path), decoder)?;
    let name = if origin == Origin::Folder { root.path.file_name() } else { shown.file_stem() };
    let mut name = name.unwrap_or_default().to_string_lossy().into_owned();
    if let Some(inner) = wrapped(&root, origin)? {
        root = Root::new(&root.path.join(&inner), decoder)?;
        shown.push(&inner);
        if let (Some(_), Some(last)) = (reader(&root.path), inner.file_name()) {
            name = last.to_string_lossy().into_owned();
        }
    }

    // A zip's links can mean nothing outside it.
    if let Some(folder) = links_within.filter(|_| origin == Origin::Folder) {
        root.links_within = Some(folder.canonicalize().at("read", folder)?);
    }
    root.needs_answers = needs_answers;
    let read = reader(&root.path).unwrap_or(|root, _| described::read_folder(root));
    let mut package = with_foreign_notices(read(&root, scratch), &root)
        .and_then(|package| package.with_own_subtasks(&root))
        .map_err(|error| error.reworded(|message| localise(message, &root.path, &shown)))?;
    if package.name.is_empty() {
        package.name = name;
    }
    (package.origin, package.shown_root) = (origin, shown);
    package.decoder = decoder.clone();
    package.links_within = root.links_within;
    package.unpacked.extend(unpacked.map(Arc::new));
    package.warnings = package.warnings.iter().map(|it| package.localise(it)).collect();
    if builtin.is_some() && given.is_dir() {
        let name = given.display();
        let warning = format!("{name} is the built-in problem; for the folder, write ./{name}");
        package.warnings.push(warning);
    }
    Ok(package)
}

fn read_file(given: &Path, decoder: &Decoder, needs_answers: bool) -> Result<Package> {
    let name = given.file_name().unwrap_or_default();
    let mut root = Root::new(&Path::new(".").join(given).with_file_name(""), decoder)?;
    root.needs_answers = needs_answers;
    let package = described::read_file(&root, &root.path.join(name))
        .map_err(|error| error.reworded(|message| localise_beside(message, &root.path, given)))?;
    let stem = given.file_stem().unwrap_or_default().to_string_lossy();
    // CPH's own names are a source's and a hash.
    let title = package.titles.first().filter(|_| root.path.ends_with(companion::CPH_FOLDER));
    Ok(Package {
        name: title.map_or(stem.into(), |(_, title)| title.clone()),
        origin: Origin::File,
        shown_root: given.to_owned(),
        decoder: decoder.clone(),
        ..package
    })
}

/// Another judge's package is read as a loose folder, or fails to be read for that reason.
fn with_foreign_notices(read: Result<Package>, root: &Root) -> Result<Package> {
    match read {
        Ok(mut package) if package.format == Format::Loose => {
            foreign::note(root, &mut package);
            Ok(package)
        }
        Err(error @ Error::Input(_)) => {
            let notice = foreign::notice(root).map(|notice| format!("\n{notice}"));
            Err(error.reworded(|cause| format!("{cause}{}", notice.unwrap_or_default())))
        }
        other => other,
    }
}

type Reader = fn(&Root, Scratch) -> Result<Package>;

/// The reader for the package in `folder`, unless it is a loose folder.
pub(super) fn reader(folder: &Path) -> Option<Reader> {
    let has = |name: &str| folder.join(name).symlink_metadata().is_ok();
    let signs =
        ".timelimit submissions problem_statement statement output_validators output_validator";
    let is_icpc = ["problem.yaml", "domjudge-problem.ini", plan::PATH].into_iter().any(has)
        || (has("data/secret") || has("data/sample")) && signs.split(' ').any(has);
    if has("problem.xml") && !(is_icpc && has("data/secret")) {
        Some(|root, _| polygon::read(root))
    } else if hydro::is_export(folder) {
        Some(|root, _| hydro::read(root))
    } else if is_icpc {
        Some(|root, _| icpc::read(root))
    } else if has("init.yml") {
        Some(dmoj::read)
    } else {
        match foreign::judge_in(folder)? {
            foreign::CMS => Some(|root, _| cms::read(root)),
            foreign::HYDRO => Some(|root, _| hydro::read(root)),
            _ => None,
        }
    }
}

/// The folder within that is the real problem, when `root` holds nothing else.
fn wrapped(root: &Root, origin: Origin) -> Result<Option<PathBuf>> {
    let mut inner = PathBuf::new();
    // Listing a folder of many tests twice would double the cost of opening it.
    let is_small = |inner: &Path| {
        root.path.join(inner).read_dir().is_ok_and(|entries| entries.take(9).count() < 9)
    };
    while reader(&root.path.join(&inner)).is_none() && is_small(&inner) {
        match &root.list(&inner)?[..] {
            [only] if only.is_folder && inner.iter().count() < 4 => {
                inner.push(only.path()?.file_name().unwrap_or_default());
            }
            _ => break,
        }
    }
    let is_package = reader(&root.path.join(&inner)).is_some();
    let is_useful = is_package || origin == Origin::Archive && !inner.ends_with("sample");
    Ok((is_useful && inner.iter().count() > 0).then_some(inner))
}

/// Whether a file's name is that of a problem, rather than of a program.
pub fn names_a_problem(file: &Path) -> bool {
    archive::is_archive(file) || described::may_describe(file)
}

/// Fails as [`load`] would, if nothing has this name.
pub fn check_present(given: &Path) -> Result<()> {
    let is_builtin = given.to_str().is_some_and(|name| name.parse::<builtin::Problem>().is_ok());
    if is_builtin || given.exists() { Ok(()) } else { Err(not_a_problem(given)) }
}

fn not_a_problem(given: &Path) -> Error {
    if given.exists() {
        let remedy = "the problem comes first, as a folder, a .zip or .kpp, a statement, or a built-in's name";
        return Error::in_file(given, format_args!("is not a problem; {remedy}"));
    }
    if given.extension().is_some_and(|it| statement::EXTENSIONS.iter().any(|known| it == *known)) {
        return Error::in_file(given, "there is no such file");
    }
    let names: Vec<_> = builtin::Problem::ALL.iter().map(|problem| problem.name()).collect();
    let remedy = match nearest(&given.to_string_lossy(), names.iter().copied()) {
        Some(name) => format!("did you mean {name}?"),
        None => format!("the built-in ones are {}", names.join(", ")),
    };
    let cause = format!("there is no such folder, zip or built-in problem; {remedy}");
    Error::in_file(given, cause)
}
