//! The problem that a solution belongs to, when the command names none.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::load::reader;
use super::root::Root;
use super::{companion, described, loose, statement};
use crate::error::{Error, Result};
use crate::system::Decoder;

/// Where tools and people keep one problem's tests, beside its solution.
const TEST_FOLDERS: [&str; 6] = ["test", "tests", "sample", "samples", "testcases", "data"];

/// A file that is named after the solution comes before whatever else its folder holds.
pub fn problem_beside(solution: &Path, decoder: &Decoder) -> Result<PathBuf> {
    let parent = solution.parent().unwrap_or(Path::new(""));
    let folder = if parent.as_os_str().is_empty() { Path::new(".") } else { parent };
    if let Some(file) =
        named_after(solution, parent).into_iter().find(|it| described::describes(it, decoder))
    {
        return Ok(file);
    }
    let root = Root::new(folder, &decoder.fresh())?;
    let has_pairs = |files: Vec<_>| {
        loose::cases(&root, &files, &mut Vec::new())
            .is_ok_and(|cases| !cases.iter().all(loose::is_unnamed))
    };
    let files = root.list("")?.into_iter().filter(|it| !it.is_folder).collect();
    if reader(folder).is_some() || has_pairs(files) {
        return Ok(folder.into());
    }
    // What CPH saved for another source is another problem.
    let described = described::within(&root, &HashSet::new(), false)?;
    let tests = TEST_FOLDERS.into_iter().find(|name| root.walk(name).is_ok_and(has_pairs));
    match (&described[..], tests) {
        ([(file, _)], None) => Ok(parent.join(file.file_name().unwrap_or_default())),
        ([], Some(tests)) => Ok(parent.join(tests)),
        ([], None) if folder.join(verdikt_generator::Format::FILE_NAME).is_file() => {
            Ok(folder.into())
        }
        ([], None) => {
            let cause = "has no problem beside it; save the statement there as problem.html or problem.md, or name the problem first and the solution second";
            Err(Error::in_file(solution, cause))
        }
        _ => Ok(folder.into()),
    }
}

fn named_after(solution: &Path, parent: &Path) -> Vec<PathBuf> {
    let name = solution.file_name().unwrap_or_default().to_string_lossy();
    let is_for_it = |file: &PathBuf| {
        let saved = file.file_name().unwrap_or_default().to_string_lossy();
        saved.rsplit_once('_').is_some_and(|(source, _)| source.strip_prefix('.') == Some(&name))
    };
    let extensions = statement::EXTENSIONS.into_iter().chain(["prob", "yml"]);
    let mut files: Vec<_> = extensions.map(|it| solution.with_extension(it)).collect();
    files.extend(companion::saved_in(parent).into_iter().filter(is_for_it));
    // cargo-compete pairs `src/bin/a.rs` with `testcases/a.yml`.
    if std::path::absolute(solution)
        .is_ok_and(|it| it.parent().is_some_and(|it| it.ends_with("src/bin")))
    {
        let within = parent.ancestors().nth(2).filter(|_| parent.ends_with("src/bin"));
        let package = within.map_or_else(|| parent.join("../.."), Path::to_owned);
        files.push(package.join("testcases").join(&*name).with_extension("yml"));
    }
    files.retain(|file| file != solution);
    files
}
