//! A folder of inputs and answers with no configuration, in any of the usual naming schemes.

mod naming;
#[cfg(test)]
mod tests;

use std::collections::{HashMap, HashSet};

use naming::Role;

use super::case::{CaseFile, TestCase};
use super::foreign;
use super::model::{Format, Package};
use super::root::{Entry, Root};
use crate::error::{Error, Result};
use crate::model::some_of;
use crate::system::archive::is_archive;

/// The files whose names differ only by their marks and by letter case.
#[derive(Default)]
struct Bucket<'a> {
    inputs: Vec<Candidate<'a>>,
    answers: Vec<Candidate<'a>>,
}

struct Candidate<'a> {
    entry: &'a Entry,
    case_name: String,
    /// Tells apart the files of one bucket.
    spelling: String,
}

pub fn read(root: &Root) -> Result<Package> {
    let mut package = Package::empty(&root.path, Format::Loose);
    let files = root.walk("")?;
    refuse_packages_within(root, &files)?;
    package.cases = cases(root, &files, &mut package.warnings)?;
    package.cases.sort_by_key(|case| !case.is_sample());
    let zips: Vec<_> =
        files.iter().map(|it| &it.name).filter(|it| is_archive(it.as_ref())).collect();
    if !zips.is_empty() {
        let warning =
            format!("no case is taken from {}; unpack it if it holds tests", some_of(&zips));
        package.warnings.push(warning);
    }
    Ok(package)
}

/// Whether any input has an answer, however the folder is otherwise.
pub fn has_tests(root: &Root) -> Result<bool> {
    let files = root.walk("")?;
    Ok(buckets(&files, true)?.values().any(|it| !it.inputs.is_empty() && !it.answers.is_empty()))
}

/// Whether its input is called just `input.txt` or the like.
pub fn is_unnamed(case: &TestCase) -> bool {
    !case.name.contains('/') && naming::marked(&case.name).is_some_and(|(_, rest)| rest.is_empty())
}

/// A contest's folder would otherwise be judged as one problem with everyone's tests.
fn refuse_packages_within(root: &Root, files: &[Entry]) -> Result<()> {
    let parents = files.iter().filter_map(|file| file.name.rsplit_once('/'));
    let is_sign = |name: &str| ["problem.yaml", "problem.xml", "init.yml"].contains(&name);
    let is_package = |&(folder, name): &(&str, &str)| {
        is_sign(name) || foreign::is_configuration(&root.path.join(folder), name)
    };
    let mut packages: Vec<_> = parents.filter(is_package).map(|it| it.0).collect();
    packages.sort_unstable();
    packages.dedup();
    if packages.is_empty() {
        return Ok(());
    }
    let cause =
        format!("is not one problem but holds packages; give one of {}", some_of(&packages));
    Err(Error::in_file(&root.path, cause))
}

pub fn cases(root: &Root, files: &[Entry], warnings: &mut Vec<String>) -> Result<Vec<TestCase>> {
    let (mut pairs, mut unanswered, mut ambiguous, mut orphans) = (vec![], vec![], vec![], vec![]);
    for Bucket { inputs, answers } in buckets(files, root.needs_answers)?.into_values() {
        let name = |file: &Candidate| file.entry.name.clone();
        let partner = |input: &Candidate| {
            let mut alike = answers.iter().filter(|it| it.spelling == input.spelling);
            alike.next().filter(|_| alike.next().is_none())
        };
        let is_distinct =
            || inputs.iter().map(|it| &it.spelling).collect::<HashSet<_>>().len() == answers.len();
        match (&inputs[..], &answers[..]) {
            (_, []) => {
                unanswered.extend(inputs.iter().map(name));
                pairs.extend(
                    inputs.iter().map(|input| (input.case_name.clone(), input.entry, None)),
                );
            }
            ([], _) => orphans.extend(answers.iter().map(name).filter(|it| !it.ends_with("a.out"))),
            ([input], [answer]) => {
                pairs.push((input.case_name.clone(), input.entry, Some(answer.entry)))
            }
            _ if inputs.len() == answers.len()
                && is_distinct()
                && inputs.iter().all(|it| partner(it).is_some()) =>
            {
                let pair = |it| Some((name(it), it.entry, Some(partner(it)?.entry)));
                pairs.extend(inputs.iter().filter_map(pair));
            }
            _ => ambiguous.extend(inputs.iter().chain(&answers).map(name)),
        }
    }
    let listed = |mut names: Vec<String>| {
        names.sort_by(|a, b| natural(a, b));
        some_of(&names)
    };
    let has_no_answers = root.needs_answers && pairs.len() == unanswered.len();
    let no_answer = format!(
        "there is no answer for {}; add each answer, move the input away, or leave it out with --only",
        listed(unanswered)
    );
    let fault = if !ambiguous.is_empty() {
        format!(
            "it is unclear which of {} belong together; keep one input and one answer for each case",
            listed(ambiguous)
        )
    } else if has_no_answers && !pairs.is_empty() {
        no_answer
    } else if pairs.is_empty() {
        let names: Vec<_> = files.iter().map(|file| file.name.clone()).collect();
        let found = match names[..] {
            [] => "it is empty".into(),
            _ => format!("it holds {}", listed(names)),
        };
        format!("has no test cases ({found}); name them like 1.in and 1.out")
    } else {
        if !orphans.is_empty() {
            warnings.push(format!("there is no input for {}, so no case either", listed(orphans)));
        }
        return named(pairs, &Error::in_file(&root.path, no_answer));
    };
    Err(Error::in_file(&root.path, fault))
}

type Pair<'a> = (String, &'a Entry, Option<&'a Entry>);

fn named(mut pairs: Vec<Pair>, no_answer: &Error) -> Result<Vec<TestCase>> {
    pairs.sort_unstable_by(|a, b| natural(&a.0, &b.0).then_with(|| a.1.name.cmp(&b.1.name)));
    let mut taken = HashSet::new();
    let case = |(name, input, answer): Pair| {
        let is_fit = !name.is_empty() && !name.ends_with('/') && taken.insert(name.clone());
        let name = if is_fit { name } else { input.name.clone() };
        let case_file = |entry: &Entry| entry.path().map(|path| CaseFile::on_disk(path.to_owned()));
        let answer = answer.map_or_else(|| Ok(CaseFile::missing(no_answer)), case_file)?;
        Ok(TestCase::plain(name, case_file(input)?, answer))
    };
    pairs.into_iter().map(case).collect()
}

fn natural(a: &str, b: &str) -> std::cmp::Ordering {
    natord::compare_ignore_case(a, b).then_with(|| a.cmp(b))
}

fn buckets(files: &[Entry], needs_answers: bool) -> Result<HashMap<String, Bucket<'_>>> {
    // A folder called `in` gives its files a role only when there is one called `out` beside it.
    let role_folders = files.iter().filter_map(|it| role_folder(&it.name));
    let role_folders: HashSet<_> = role_folders.map(|it| (it.0, it.1 == Role::Input)).collect();
    let mut buckets = HashMap::<String, Bucket>::with_capacity(files.len() / 2);
    let mut unmarked = Vec::new();
    for entry in files {
        if entry.is_folder {
            entry.path()?;
        }
        let (folder, file) = entry.name.split_at(entry.name.rfind('/').map_or(0, |at| at + 1));
        let mark = naming::marked(file);
        let by_folder = role_folder(&entry.name).filter(|&(parent, role, _)| {
            role_folders.contains(&(parent, role != Role::Input))
                && (mark.is_some() || naming::is_plain(file))
        });
        let (role, case_name, spelling) = match (by_folder, mark) {
            (Some((parent, role, within)), mark) => {
                let rest = mark.map_or_else(|| naming::stem(file).to_owned(), |(_, rest)| rest);
                let subfolders = &within[..within.len() - file.len()];
                (role, [parent, subfolders, &rest].concat(), file.to_owned())
            }
            (None, Some((role, rest))) => {
                (role, [folder, &rest].concat(), [folder, &rest].concat())
            }
            (None, None) => {
                unmarked.extend(naming::is_plain(file).then_some(entry));
                continue;
            }
        };
        let bucket = buckets.entry(case_name.to_lowercase()).or_default();
        let side = if role == Role::Input { &mut bucket.inputs } else { &mut bucket.answers };
        side.push(Candidate { entry, case_name, spelling });
    }
    adopt_unmarked(&mut buckets, &unmarked, needs_answers);
    Ok(buckets)
}

/// Pairs `01` with `01.a`. Where that is the scheme, or where no answers are needed and nothing else
/// is an input, every numbered file is one.
fn adopt_unmarked<'a>(
    buckets: &mut HashMap<String, Bucket<'a>>,
    unmarked: &[&'a Entry],
    needs_answers: bool,
) {
    let key = |entry: &Entry| naming::stem(&entry.name).to_lowercase();
    let is_wanted = |entry: &Entry| buckets.get(&key(entry)).is_some_and(|it| it.inputs.is_empty());
    let is_numbered = |entry: &Entry| {
        key(entry).rsplit('/').next().is_some_and(|file| file.bytes().all(|it| it.is_ascii_digit()))
    };
    let is_bare = !needs_answers && buckets.is_empty();
    let is_the_scheme = is_bare || unmarked.iter().any(|entry| is_wanted(entry));
    let is_filed = |entry: &Entry| role_folder(&entry.name).is_some_and(|it| it.1 == Role::Input);
    let inputs = unmarked
        .iter()
        .filter(|it| is_wanted(it) || is_the_scheme && is_numbered(it) || is_bare && is_filed(it));
    for entry in inputs.copied().collect::<Vec<_>>() {
        let case_name = naming::stem(&entry.name).to_owned();
        let input = Candidate { entry, spelling: case_name.clone(), case_name };
        buckets.entry(key(entry)).or_default().inputs.push(input);
    }
}

/// Splits a path at its innermost folder that is named for a role: before it, the role, after it.
fn role_folder(path: &str) -> Option<(&str, Role, &str)> {
    path.rmatch_indices('/').find_map(|(end, _)| {
        let start = path[..end].rfind('/').map_or(0, |at| at + 1);
        Some((&path[..start], naming::role_of(&path[start..end])?, &path[end + 1..]))
    })
}
