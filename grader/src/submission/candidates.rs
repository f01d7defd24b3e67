//! Which of an upload's files could be its program.

use std::collections::HashSet;
use std::path::PathBuf;

use crate::compile::{Language, SourceFile, Table, starts};
use crate::error::Result;
use crate::system::{Blob, text};

/// A file or folder, under the name that its author knows it by.
#[derive(Clone)]
pub struct Item {
    pub name: PathBuf,
    pub path: PathBuf,
}

impl Item {
    pub fn shown(&self) -> String {
        self.name.display().to_string()
    }
}

/// Sources are searched this far, and no more of them than this.
const MOST_BYTES: u64 = 256 << 10;
pub const MOST_SOURCES: usize = 200;

pub struct Candidate<'a> {
    pub item: &'a Item,
    /// `None` for an executable.
    pub language: Option<&'static Language>,
}

impl Candidate<'_> {
    /// A script or a binary beside source code is there to build it, or was built from it.
    fn source_language(&self) -> Option<&'static Language> {
        self.language.filter(|language| !language.glue)
    }
}

pub fn source_text(item: &Item) -> Result<String> {
    text::excerpt(&Blob::File(item.path.clone()), MOST_BYTES)
}

/// Without scripts and binaries if there is source, without unit tests, and without copies,
/// such as a zip's contents beside the zip.
pub fn distinct(mut programs: Vec<Candidate>) -> Result<Vec<Candidate>> {
    if programs.iter().any(|program| program.source_language().is_some()) {
        programs.retain(|program| program.source_language().is_some());
    }
    if programs.len() == 1 {
        return Ok(programs);
    }
    let (mut seen, mut kept) = (HashSet::new(), Vec::new());
    for program in programs {
        let file = Blob::File(program.item.path.clone());
        let is_test = match program.language.and_then(|language| language.test_marker.as_ref()) {
            Some(marker) => marker.is_match(&source_text(program.item)?),
            None => false,
        };
        // Each of a program's packages may have an empty file that marks it.
        let identity = (program.language.map(|language| &language.name), file.digest()?);
        if !is_test && (file.size()? == 0 || seen.insert(identity)) {
            kept.push(program);
        }
    }
    Ok(kept)
}

/// The candidates at which a program may start.
pub fn starting<'a>(programs: &'a [Candidate<'a>]) -> Result<Vec<&'a Candidate<'a>>> {
    let languages: Option<Vec<_>> = programs.iter().map(Candidate::source_language).collect();
    let Some(languages) = languages.filter(|all| (2..=MOST_SOURCES).contains(&all.len())) else {
        return Ok(programs.iter().collect());
    };
    let files = programs.iter().zip(languages);
    let files = files.map(|(program, language)| {
        Ok(SourceFile::new(&program.item.name, language, &source_text(program.item)?))
    });
    let starts = starts(&files.collect::<Result<Vec<_>>>()?);
    Ok(starts.into_iter().map(|index| &programs[index]).collect())
}

/// The file at the root of the upload's only project that needs its own build tool, and the row
/// that builds it.
pub fn project(files: &[Item]) -> Result<Option<(&Item, &'static Language)>> {
    for language in Table::get()?.languages.values() {
        let Some(project) = &language.project else { continue };
        let roots: Vec<_> =
            files.iter().filter(|item| item.name.ends_with(&project.file)).collect();
        let Some(&top) = roots.iter().min_by_key(|item| item.name.iter().count()) else { continue };
        let is_only =
            roots.iter().all(|item| item.name.starts_with(top.name.parent().unwrap_or(&top.name)));
        let has = |file: &PathBuf| files.iter().any(|it| it.name == top.name.with_file_name(file));
        let is_marked = project.marker_files.iter().any(has);
        if is_only && (is_marked || project.marker.is_match(&source_text(top)?)) {
            return Ok(Some((top, language)));
        }
    }
    Ok(None)
}
