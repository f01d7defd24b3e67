//! A problem that one file describes: a statement, or what a student's tool saved. In a folder,
//! such files add to the pairs of inputs and answers that lie there.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::case::{CaseFile, TestCase};
use super::description::{Description, Need, Sample};
use super::model::{Format, Package};
use super::root::Root;
use super::unapplied::{Setting, Unapplied};
use super::{cargo_compete, companion, loose, statement};
use crate::error::{Error, Result};
use crate::model::{MIB, some_of};
use crate::system::{Blob, Decoder, text};

/// AtCoder's usual limits. Tighter ones would fail right programs for a problem that states none.
const USUAL_TIME: std::time::Duration = std::time::Duration::from_secs(2);
const USUAL_MEMORY: u64 = 1024 * MIB;
/// A folder with more documents than this is a collection, and none of them is read.
const MOST_DOCUMENTS: usize = 30;
/// A test file that is longer is no copy of a sample.
const LONGEST_SAMPLE: u64 = 1 << 16;

type Found = Vec<(PathBuf, Description)>;
type Reader = fn(&Path, &Decoder) -> Result<Option<Description>>;

fn reader(file: &Path) -> Option<Reader> {
    match file.extension()?.to_str()?.to_lowercase().as_str() {
        "prob" => Some(companion::read),
        "yml" | "yaml" => Some(cargo_compete::read),
        other => statement::EXTENSIONS.contains(&other).then_some(statement::read),
    }
}

/// Whether its name is that of a file that may describe a problem.
pub fn may_describe(file: &Path) -> bool {
    reader(file).is_some() && file.is_file()
}

pub fn describes(file: &Path, decoder: &Decoder) -> bool {
    may_describe(file) && !matches!(description(file, &decoder.fresh()), Ok(None))
}

fn description(file: &Path, decoder: &Decoder) -> Result<Option<Description>> {
    reader(file).map_or(Ok(None), |read| read(file, decoder))
}

/// `root` is the file's folder. Its tests count only if the file has none to offer.
pub fn read_file(root: &Root, file: &Path) -> Result<Package> {
    let Some(description) = description(file, &root.decoder)? else {
        let cause = "is not a problem: it has no samples, and no heading such as \"Input\"; the \
                     problem comes first, as a statement, a folder, a zip or a built-in's name";
        return Err(Error::in_file(file, cause));
    };
    let mut package = Package::empty(&root.path, Format::Loose);
    if description.samples.is_empty() || description.need == Some(Need::Interactor) {
        let beside: Vec<_> = root.list("")?.into_iter().filter(|it| !it.is_folder).collect();
        package.cases = loose::cases(root, &beside, &mut Vec::new()).unwrap_or_default();
    }
    apply(vec![(file.to_owned(), description)], root, package)
}

/// A loose folder, with what its statement or its tool's file says.
pub fn read_folder(root: &Root) -> Result<Package> {
    let loose = loose::read(root);
    let cases = loose.iter().flat_map(|package| &package.cases);
    let tests: HashSet<_> =
        cases.flat_map(|it| [&it.input.file, &it.answer.file]).flatten().collect();
    let found = match within(root, &tests, true) {
        Ok(found) if found.is_empty() => return loose,
        Ok(found) => found,
        Err(error) => {
            let Ok(mut package) = loose else { return Err(error) };
            package.warnings.push(format!("only the test files are used: {error}"));
            return Ok(package);
        }
    };
    let has_samples = found.iter().any(|(_, it)| !it.samples.is_empty());
    let mut package = match loose {
        Ok(package) => package,
        Err(error) if loose::has_tests(root)? => return Err(error),
        Err(_) => Package::empty(&root.path, Format::Loose),
    };
    // A lone `input.txt` and `output.txt` are where a student tries the program out.
    if has_samples && let Some(at) = package.cases.iter().position(loose::is_unnamed) {
        let name = package.cases.remove(at).name;
        package.warnings.push(format!("{name} is not used; name a test like 1.in and 1.out"));
    }
    apply(found, root, package)
}

/// The files at the top of the folder that describe its problem, the most exact first.
pub fn within(root: &Root, tests: &HashSet<&PathBuf>, includes_cph: bool) -> Result<Found> {
    let (entries, saved) = (root.list("")?, companion::saved_in(&root.path));
    let files = entries.iter().filter_map(|it| it.path().ok().map(Path::to_owned));
    let saved = saved.into_iter().filter(|it| {
        includes_cph && it.strip_prefix(&root.path).is_ok_and(|it| root.file(it).is_ok())
    });
    let files: Vec<_> =
        files.chain(saved).filter(|it| !tests.contains(it) && may_describe(it)).collect();
    if files.len() > MOST_DOCUMENTS {
        return Ok(Vec::new());
    }
    let mut found = Vec::new();
    for file in files {
        // What is guessed about a file that turns out to be something else is of no interest.
        let decoder = root.decoder.fresh();
        // A text file that cannot be read is more likely a large input than a statement.
        let is_text = file.extension().is_some_and(|it| it.eq_ignore_ascii_case("txt"));
        let read = description(&file, &decoder);
        if let Some(description) = if is_text { read.ok().flatten() } else { read? } {
            if !decoder.guesses().is_empty() {
                root.decoder.read(&file)?;
            }
            found.push((file, description));
        }
    }
    found.sort_by_key(|(_, it)| it.statement.as_ref().map(|(language, _)| *language != "en"));
    // Translations, and a tool's copy, share a sample.
    let firsts: Vec<_> = found.iter().filter_map(|(_, it)| it.samples.first()).collect();
    let words = |sample: &Sample| sample.input.split_whitespace().collect::<String>();
    if firsts.iter().any(|it| words(it) != words(firsts[0])) {
        let names: Vec<_> = found.iter().map(|(file, _)| file.display().to_string()).collect();
        let cause = format!("holds several problems; give one of {}", some_of(&names));
        return Err(Error::in_file(&root.path, cause));
    }
    Ok(found)
}

fn apply(found: Found, root: &Root, mut package: Package) -> Result<Package> {
    let has_files = !package.cases.is_empty();
    let (mut file, mut stated) = (PathBuf::new(), Description::default());
    for (path, description) in found.into_iter().rev() {
        if let Some((language, _)) = description.statement {
            package.add_statement(language, &path);
        }
        (file, stated) = (path, description.or(stated));
    }
    package.statements.reverse();
    let name = file.display();
    match stated.fault.take() {
        Some(fault) if has_files => {
            package.warnings.push(format!("no sample is taken from {name}: {fault}"));
            stated.samples.clear();
        }
        Some(fault) => return Err(Error::in_file(&file, fault)),
        None => {}
    }
    if !(has_files && stated.need == Some(Need::Interactor)) {
        add_samples(&stated.samples, &mut package)?;
    }
    package.cases.append(&mut stated.other_cases);
    if package.cases.is_empty() && root.needs_answers && stated.need != Some(Need::Interactor) {
        let cause = "has no samples; add them under \"Sample Input 1\" and \"Sample Output 1\", or save them beside it as 1.in and 1.out";
        return Err(Error::in_file(&file, cause));
    }

    if !has_files {
        (package.limits.time, package.limits.memory) = (USUAL_TIME, USUAL_MEMORY);
    }
    match stated.time {
        Some(time) => package.limits.time = time,
        None => package.assume_limit(Setting::Time, &file),
    }
    match stated.memory {
        Some(memory) => package.limits.memory = memory,
        None => package.assume_limit(Setting::Memory, &file),
    }
    package.other_guesses.extend(stated.guesses(&file));
    package.cases.iter_mut().for_each(|case| case.checker_args = stated.checker_args());
    package.unapplied.extend(stated.need.map(|need| unapplied(&file, need)));
    package.checking.io_files = stated.io_files;
    package.titles.extend(stated.title.map(|title| ("en".into(), title)));
    package.statement_text = stated.statement.map(|(_, text)| text);
    Ok(package)
}

/// Puts first those that no file holds already.
fn add_samples(samples: &[Sample], package: &mut Package) -> Result<()> {
    let words = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    let mut held = HashSet::new();
    let inputs = package.cases.iter().filter_map(|it| it.input.file.clone().map(Blob::File));
    for file in inputs.filter(|_| !samples.is_empty()) {
        if file.size()? <= LONGEST_SAMPLE {
            held.insert(words(&text::excerpt(&file, LONGEST_SAMPLE + 1)?));
        }
    }
    let given = |text: &str| CaseFile::given(text.as_bytes().to_vec());
    let mut cases = Vec::new();
    for (number, sample) in (1..).zip(samples).filter(|(_, it)| !held.contains(&words(&it.input))) {
        let mut name = format!("sample/{number}");
        if package.cases.iter().any(|case| case.name == name) {
            name += "-stated";
        }
        cases.push(TestCase::plain(name, given(&sample.input), given(&sample.answer)));
    }
    package.cases.splice(..0, cases);
    Ok(())
}

fn unapplied(file: &Path, need: Need) -> Unapplied {
    let (setting, advice) = match need {
        Need::Checker(evidence) => (Setting::Checker, format!(
            "allows several answers ({evidence:.160}), so it needs a checker.\n\
             Write a program that is run as `checker INPUT ANSWER FEEDBACK/ < OUTPUT`, and exits with 42 if the output is right and with 43 if not. Then pass --checker checker.py.\n\
             To accept only the very answer of the sample or the reference, pass --tokens"
        )),
        Need::Interactor => (Setting::Interactor,
            "is interactive, so it needs an interactor.\n\
             Write a program that is run as `interactor INPUT ANSWER FEEDBACK/`. It reads its secret from INPUT, talks with the solution on its standard streams, flushing each line, and exits with 42 to accept and with 43 to reject.\n\
             Save secrets beside the problem as 1.in, 2.in and so on. Then pass --interactor interactor.py".into(),
        ),
    };
    Unapplied { advice: Some(advice), ..Unapplied::new(setting, file, "", "") }
}
