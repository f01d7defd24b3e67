//! Which cases and programs one run of `verify` covers.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use globset::Glob;
use walkdir::WalkDir;

use super::findings::Options;
use crate::context::Context;
use crate::error::{Error, Result};
use crate::model::some_of;
use crate::model::stored_key::KeyText;
use crate::package::{Expectation, Filed, Package, files_of};
use crate::problem::Overrides;
use crate::submission;
use crate::system::Shelf;

/// The package with only the cases that `--only` chooses, so that nothing is done for the others.
pub fn narrowed(package: &Arc<Package>, overrides: &Overrides) -> Result<Arc<Package>> {
    if overrides.only.is_empty() {
        return Ok(package.clone());
    }
    let cases = package.cases.iter().zip(overrides.chosen_cases(&package.cases)?);
    let cases = cases.filter(|(_, is_chosen)| *is_chosen).map(|(case, _)| case.clone()).collect();
    Ok(Arc::new(Package { cases, self_tests: Vec::new(), ..Package::clone(package) }))
}

/// The filed submissions that `--submission` chooses, and the programs that `--solutions` finds.
pub fn programs(context: &Context, package: &Package, options: &Options) -> Result<Vec<Filed>> {
    let mut programs = package.submissions.clone();
    if !options.submissions.is_empty() {
        programs.retain(|filed| options.submissions.iter().any(|glob| matches(glob, &filed.name)));
        if programs.is_empty() {
            let names: Vec<_> = package.submissions.iter().map(|filed| &filed.name).collect();
            let known = match names[..] {
                [] => "none is filed".into(),
                _ => format!("there are {}", some_of(&names)),
            };
            let cause = format!("--submission matches nothing; {known}");
            return Err(Error::in_file(&package.root, cause));
        }
    }
    for path in solutions(context, &package.root, &options.solutions) {
        let opened = submission::open(context, package, &path, None)?;
        let is_stated = opened.guesses().iter().all(|guess| guess.about != "entry_point");
        let mut source = opened.required(&path)?;
        // The build then makes the same guess, and the result carries it.
        source.entry_point.take_if(|_| !is_stated);
        let name = path.strip_prefix(&package.root).unwrap_or(&path).to_string_lossy().into();
        if !package.submissions.iter().any(|filed| filed.source.path == path) {
            let expectation = Expectation::accepted();
            programs.push(Filed { name, source, expectation, is_model: false });
        }
    }
    if programs.is_empty() && !options.solutions.is_empty() {
        return Err(Error::in_file(&package.root, "holds no program that --solutions matches"));
    }
    Ok(programs)
}

/// A pattern picks a submission by its name, its file's name, or its folder.
fn matches(glob: &Glob, name: &str) -> bool {
    let (matcher, name) = (glob.compile_matcher(), Path::new(name));
    name.ancestors().any(|part| matcher.is_match(part))
        || name.file_name().is_some_and(|file| matcher.is_match(file))
}

/// The programs under `folder` whose paths in it match. A `*` stays within one folder.
pub fn solutions(context: &Context, folder: &Path, globs: &[Glob]) -> Vec<PathBuf> {
    let build =
        |glob: &Glob| globset::GlobBuilder::new(glob.glob()).literal_separator(true).build().ok();
    let matchers: Vec<_> =
        globs.iter().filter_map(build).map(|glob| glob.compile_matcher()).collect();
    let mut walk = WalkDir::new(folder).min_depth(1).sort_by_file_name().into_iter();
    let mut found = Vec::new();
    while let Some(entry) = walk.next().filter(|_| !matchers.is_empty()) {
        let Ok(entry) = entry else { continue };
        let (path, is_folder) = (entry.path(), entry.file_type().is_dir());
        let is_hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
        let name = path.strip_prefix(folder).unwrap_or(path);
        let is_match = !is_hidden && matchers.iter().any(|matcher| matcher.is_match(name));
        // `main.*` also matches `main.in`, and `*` a folder of tests.
        let is_solution = is_match && holds_program(context, path) == Some(true);
        if is_solution {
            found.push(path.to_owned());
        }
        if is_folder && (is_hidden || is_solution) {
            walk.skip_current_dir();
        }
    }
    found
}

/// Whether `path` has a file in a language of the table. `None` if it cannot be read.
pub fn holds_program(context: &Context, path: &Path) -> Option<bool> {
    Some(files_of(path).ok()?.iter().any(|(_, file)| context.compiler.language_of(file).is_some()))
}

/// Keeps an inferred time limit for narrower runs, which could not infer the same one.
pub fn remember_time_limit(context: &Context, package: &Package, limit: Duration) -> Result<()> {
    context.cache.put(Shelf::Times, time_limit_key(package), &limit)
}

pub fn last_time_limit(context: &Context, package: &Package) -> Option<Duration> {
    context.cache.get(Shelf::Times, time_limit_key(package))
}

fn time_limit_key(package: &Package) -> blake3::Hash {
    let place = std::path::absolute(&package.shown_root).unwrap_or_default();
    ("time limit", place.components().collect::<PathBuf>().to_string_lossy().into_owned())
        .key_digest()
}
