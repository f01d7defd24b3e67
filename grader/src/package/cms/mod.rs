//! CMS tasks in the Italian format: `task.yaml`, with the tests in `input/` and `output/`.

mod scoring;

use std::path::PathBuf;
use std::time::Duration;

use super::case::{CaseFile, TestCase};
use super::model::{Format, Package};
use super::programs;
use super::root::Root;
use super::unapplied::{Setting, Unapplied};
use super::yaml::Node;
use crate::check::{Convention, LineRule};
use crate::error::{Error, Result};
use crate::model::{MIB, parse_duration, parse_size};

const TASK: &str = "task.yaml";
/// For a task that sets no limit, since a run needs some bound.
const NO_LIMITS: (Duration, u64) = (Duration::from_secs(60), 2048 * MIB);

pub fn read(root: &Root) -> Result<Package> {
    let task = root.yaml(TASK)?;
    let mut package = Package::empty(&root.path, Format::Cms);
    describe(root, &task, &mut package)?;
    limits(root, &task, &mut package)?;
    checking(root, &task, &mut package)?;

    let count;
    (package.scoring, count) = scoring::read(root, &task)?;
    let comparison = match package.checking.checkers[..] {
        [] => vec!["case_sensitive".into(), LineRule::Numbers.flag().into()],
        _ => Vec::new(),
    };
    for number in 0..count {
        let [input, answer] = ["input", "output"].map(|role| format!("{role}/{role}{number}.txt"));
        let absent = |name| {
            let remedy = "make the tests first, as cmsMake or task-maker does";
            Error::in_file(&root.path, format_args!("has {count} tests, but no {name}; {remedy}"))
        };
        let input = CaseFile::on_disk(root.file(&input)?.ok_or_else(|| absent(&input))?);
        let answer = CaseFile::within(root, &answer, &absent(&answer))?;
        let case = TestCase::plain(number.to_string(), input, answer);
        package.cases.push(TestCase { checker_args: comparison.clone(), ..case });
    }
    Ok(package)
}

/// A key may have an English and an Italian name.
fn either<'a>(task: &'a Node, english: &str, italian: &str) -> Option<&'a Node> {
    task.get(english).or(task.get(italian))
}

fn describe(root: &Root, task: &Node, package: &mut Package) -> Result<()> {
    let language = task.field("primary_language", Node::text)?.unwrap_or("it");
    if let Some(title) = either(task, "title", "nome") {
        package.titles.push((language.into(), title.string()?));
    }
    for (language, name) in [
        (language, "statement/statement.pdf"),
        (language, "testo/testo.pdf"),
        ("en", "statement/english.pdf"),
        ("it", "statement/italian.pdf"),
    ] {
        if let Ok(Some(path)) = root.file(name) {
            package.add_statement(language, path);
        }
    }
    Ok(())
}

fn limits(root: &Root, task: &Node, package: &mut Package) -> Result<()> {
    (package.limits.time, package.limits.memory) = NO_LIMITS;
    match either(task, "time_limit", "timeout") {
        Some(time) => package.limits.time = time.parsed(parse_duration, "seconds, such as 1.5")?,
        None => package.assume_limit(Setting::Time, &root.path.join(TASK)),
    }
    match either(task, "memory_limit", "memlimit") {
        Some(memory) => package.limits.memory = memory.parsed(parse_size, "MiB, such as 256")?,
        None => package.assume_limit(Setting::Memory, &root.path.join(TASK)),
    }
    Ok(())
}

fn checking(root: &Root, task: &Node, package: &mut Package) -> Result<()> {
    // An empty name stands for the standard stream.
    let io_file = |key, usual: &str| match task.entry(key) {
        None => Ok(Some(usual.to_owned())),
        Some(node) if node.as_text().map_or(node.is_null(), str::is_empty) => Ok(None),
        Some(node) => node.file_name().map(|name| Some(name.into())),
    };
    let io_files = (io_file("infile", "input.txt")?, io_file("outfile", "output.txt")?);
    package.checking.withholds_stdin = io_files.0.is_some();
    package.checking.io_files = io_files;

    if let Some(path) = program(root, &[("check", "checker"), ("cor", "correttore")])? {
        let checker = programs::helper(root, package, &path)?;
        package.checking.checkers.push(checker);
        package.checking.convention = Convention::Cms;
    }
    let is_set = |key| {
        let value = task.get(key).and_then(Node::as_text).unwrap_or_default().to_lowercase();
        !["", "false", "no", "off"].contains(&&*value)
    };
    let has_manager = program(root, &[("check", "manager"), ("cor", "manager")])?.is_some();
    let file = root.path.join(TASK);
    if has_manager {
        package.unapplied.push(Unapplied::beyond_flags(file, "a communication task"));
    } else if is_set("output_only") || is_set("output_only_testcases") {
        package.unapplied.push(Unapplied::beyond_flags(file, "an output-only task"));
    }

    // Solutions test this macro to choose between the files and the standard streams.
    package.template.macros = &["EVAL"];
    let beside_solutions = root.list("sol")?;
    let is_grader = |name: &str| name.starts_with("grader.");
    if beside_solutions.iter().any(|entry| is_grader(&entry.name)) {
        let name = either(task, "name", "nome_breve").map(Node::file_name).transpose()?;
        package.template.module_name = name.map(String::from);
        for entry in beside_solutions.iter().filter(|entry| !entry.is_folder) {
            if is_grader(&entry.name) || entry.name.ends_with(".h") {
                package.template.extra_files.push(entry.path()?.into());
            }
        }
    }
    Ok(())
}

/// The built program that CMS takes, or else its source.
fn program(root: &Root, places: &[(&str, &str)]) -> Result<Option<PathBuf>> {
    for (folder, stem) in places {
        let listed = programs::list(root, folder)?;
        let mut named = listed.into_iter().filter(|(name, _)| name.split('.').next() == Some(stem));
        if let Some((_, path)) = named.next() {
            return path.map(Some);
        }
    }
    Ok(None)
}
