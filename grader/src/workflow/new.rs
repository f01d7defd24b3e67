//! A small, complete package to start from.

mod from_statement;
mod templates;

use std::fs;
use std::path::Path;

pub use from_statement::adopt_statement;
pub use templates::Template;
use verdikt_generator::{Format, PlannedCase};

use crate::error::{During, Error, Result};
use crate::model::MIB;
use crate::package::{Package, PlannedSet, Statement, files_with_companions};
use crate::problem::SubtaskSets;
use crate::system::{Blob, text};

macro_rules! template {
    ($name:literal) => {
        ($name, include_str!(concat!("../../templates/new/", $name)))
    };
}

const README: (&str, &str) = template!("README.md");
const CONFIG: (&str, &str) = template!("problem.yaml");
const PLAN: (&str, &str) = template!("generators/generators.yaml");
const STATEMENT: (&str, &str) = template!("statement/problem.en.md");
const FORMAT: (&str, &str) = template!("input.format");
const SOLUTIONS: [(&str, &str); 2] = [
    template!("submissions/accepted/largest.py"),
    template!("submissions/wrong_answer/starts_at_zero.py"),
];
const PLACEHOLDERS: [&str; 2] = ["State the task here.", "Say what to print."];

/// The size of the case that becomes the sample, if there is one that small.
const SAMPLE_SIZE: usize = 5;

/// The format of the problem that `new` writes when it is given none.
pub fn example_format() -> Result<Format> {
    Format::parse(FORMAT.1).map_err(Error::new)
}

/// `folder` must be absent, or hold nothing but hidden files such as `.git`.
pub fn check_empty(folder: &Path) -> Result<()> {
    let mut entries = fs::read_dir(folder).into_iter().flatten().flatten();
    if entries.any(|entry| !entry.file_name().as_encoded_bytes().starts_with(b".")) {
        return Err(Error::in_file(folder, "is not empty; give a new folder"));
    }
    Ok(())
}

/// With no `reference`, the solutions are those of the example problem.
pub fn new(
    folder: &Path,
    set: &SubtaskSets,
    reference: Option<&Path>,
    checker: Option<&Path>,
) -> Result<()> {
    let text = |(name, text): (&str, &str)| (name.to_owned(), Blob::from(text.as_bytes().to_vec()));
    let mut config = templates::with_uuid(CONFIG.1, folder);
    if !set.format.subtasks().is_empty() {
        config = config.replace("type: pass-fail", "type: scoring");
    }
    let mut files = vec![text(README), text((FORMAT.0, &set.format.file_text()))];
    let mut solution = SOLUTIONS[0].0.to_owned();
    if let Some(reference) = reference {
        let (title, real) = (title_of(folder), reference.canonicalize().at("read", reference)?);
        let own = files_with_companions(reference)?;
        let is_folder = reference.is_dir() || own.len() > 1;
        let name = match is_folder {
            _ if reference.is_dir() => real.file_name(),
            true => reference.file_stem(),
            false => reference.file_name(),
        };
        solution = format!("submissions/accepted/{}", name.unwrap_or_default().to_string_lossy());
        for (name, file) in own {
            let name = if is_folder { format!("{solution}/{name}") } else { solution.clone() };
            files.push((name, Blob::File(file)));
        }
        config = config
            .replace("Largest Number", &yaml(&title))
            .replace("  time_limit:", "  # time_limit:");
        files.push(text((STATEMENT.0, &statement(&set.format)?)));
    } else {
        files.extend(SOLUTIONS.into_iter().chain([STATEMENT]).map(text));
    }
    for (name, file) in checker.map(files_with_companions).transpose()?.unwrap_or_default() {
        files.push((format!("output_validator/{name}"), Blob::File(file)));
    }
    files.extend([text((CONFIG.0, &config)), text((PLAN.0, &plan(set, &solution)))]);
    fs::create_dir_all(folder).at("create", folder)?;
    files.iter().try_for_each(|(name, blob)| blob.save_atomically(&folder.join(name)))
}

fn title_of(folder: &Path) -> String {
    let folder = std::path::absolute(folder).unwrap_or_default();
    folder.file_name().map_or("Untitled".into(), |name| name.to_string_lossy().into())
}

fn statement(format: &Format) -> Result<String> {
    let [task, output] = PLACEHOLDERS;
    let sections = format.statement(&format!("## Output\n\n{output}\n")).map_err(Error::new)?;
    Ok(format!("{task}\n\n{sections}"))
}

/// A warning for each placeholder that is left in a statement.
pub fn placeholders_left(package: &Package) -> impl Iterator<Item = String> {
    package.statements.iter().flat_map(|Statement { path, .. }| {
        let text = text::excerpt(&Blob::File(path.clone()), MIB).unwrap_or_default();
        let name = package.localise(&path.to_string_lossy());
        let left = PLACEHOLDERS.into_iter().filter(move |it| text.contains(it));
        left.map(move |it| format!("{name} still says {it:?}; write that part"))
    })
}

/// As one YAML string, whatever it holds.
fn yaml(text: &str) -> String {
    let is_plain = text.starts_with(|c: char| c == '/' || c.is_ascii_alphabetic())
        && text.contains(['/', '-', '_'])
        && text.chars().all(|c| c.is_ascii_alphanumeric() || "/._-".contains(c));
    if is_plain { text.to_owned() } else { serde_json::Value::from(text).to_string() }
}

fn plan(set: &SubtaskSets, solution: &str) -> String {
    let is_readable = |case: &PlannedCase| case.size <= SAMPLE_SIZE && case.family == "random";
    let mut secret = set.sets.clone();
    // The fewer rules a subtask adds, the more its cases look like the whole problem's.
    let fitness = |set: &&mut PlannedSet| {
        let rules = set.subtask.as_ref().map(|subtask| subtask.rules.len());
        (set.cases.len() < 2, !set.cases.iter().any(is_readable), rules)
    };
    let sets = secret.iter_mut().filter(|set| !set.cases.is_empty());
    let sample = sets.min_by_key(fitness).map(|set| {
        let place = set.cases.iter().rposition(is_readable).unwrap_or(0);
        let line = set.case_line(&set.cases[place]);
        // The only case there is must stay secret too.
        if set.cases.len() > 1 {
            set.cases.remove(place);
        }
        line
    });
    let indented = |line: String| format!("      {line}\n");
    let command = shlex::try_quote(&format!("/{solution}")).unwrap_or_default().into_owned();
    let secret: String = secret.iter().flat_map(PlannedSet::lines).map(indented).collect();
    let plan = PLAN.1.replace("SAMPLE\n", &indented(sample.unwrap_or_default()));
    plan.replace("SECRET\n", &secret).replacen("SOLUTION", &yaml(&command), 1)
}
