//! A file, folder or zip on the command line, read as `batch` reads a student's.

use std::path::Path;

use super::admission::source_for;
use super::candidates::Item;
use super::copies::without_txt;
use super::upload::{Choice, choose, own_entries};
use crate::compile::{Source, Table, companions, is_called_main, names_file};
use crate::context::Context;
use crate::error::{Error, Result};
use crate::model::Guess;
use crate::package::{Invocation, Package, Runnable, files_of};
use crate::system::archive;

pub enum Opened {
    Program {
        source: Box<Source>,
        /// What could not be looked at.
        left_out: Vec<String>,
        guesses: Vec<Guess>,
    },
    /// Says which candidates there are.
    Several(String),
    /// Says why there is none.
    Nothing(String),
}

impl Opened {
    /// For a command that cannot go on without a program. `path` is what was opened.
    pub fn required(self, path: &Path) -> Result<Source> {
        match self {
            Self::Program { source, .. } => Ok(*source),
            Self::Several(reason) => Err(Error::in_file(path, reason)),
            Self::Nothing(reason) => Err(Self::no_program(path, &reason)),
        }
    }

    pub fn guesses(&self) -> &[Guess] {
        match self {
            Self::Program { guesses, .. } => guesses,
            _ => &[],
        }
    }

    pub fn no_program(path: &Path, reason: &str) -> Error {
        Error::in_file(path, format_args!("holds no source file or program: {reason}"))
    }
}

/// `language` is for a file whose name does not tell.
pub fn open(
    context: &Context,
    package: &Package,
    path: &Path,
    language: Option<String>,
) -> Result<Opened> {
    let source = source_for(package, path);
    let opened = open_as(context, Source { language: language.or(source.language), ..source })?;
    match &opened {
        Opened::Program { source, .. } => {
            Ok(absent_entry(context, source).map_or(opened, Opened::Nothing))
        }
        _ => Ok(opened),
    }
}

/// A mistyped `--entry` must not leave the choice to a guess. One without an extension may be a class.
fn absent_entry(context: &Context, source: &Source) -> Option<String> {
    let entries: Vec<_> = context.compiler.stated.entries(source).collect();
    let first = entries.first().filter(|_| !source.has_added_code())?;
    let (table, files) = (Table::get().ok()?, files_of(&source.path).ok()?);
    let is_there = |entry: &&str| {
        table.by_extension(entry.as_ref()).is_none()
            || files
                .iter()
                .any(|(name, file)| names_file(entry, file) || Path::new(entry).ends_with(name))
    };
    (!entries.iter().any(is_there)).then(|| format!("--entry {first} is not among its files"))
}

/// A solution that the command line names as the one to trust.
pub fn reference(context: &Context, package: &Package, path: &Path) -> Result<Invocation> {
    let source = source_for(package, path);
    let opened = open_as(context, source.clone())?;
    context.compiler.note_helper_guesses(&source, opened.guesses());
    let source = opened.required(path)?;
    Ok(Invocation::new(&path.to_string_lossy(), Runnable::program(source), Vec::new()))
}

/// What the compiler can take whole is left whole: a folder with links in it, a script with its
/// executables, or a program that starts in `main.*`.
fn open_as(context: &Context, source: Source) -> Result<Opened> {
    let whole = |source: Source| Opened::Program {
        source: source.into(),
        left_out: Vec::new(),
        guesses: Vec::new(),
    };
    let is_zip = archive::is_archive(&source.path) && source.path.is_file();
    let is_explained = source.language.is_some() || source.keeps_data || source.has_added_code();
    let path = source.path.canonicalize().ok();
    let given = source.path.to_string_lossy();
    let is_text = without_txt(&given) != given;
    let Some(path) = path.filter(|path| is_zip || (path.is_dir() || is_text) && !is_explained)
    else {
        return Ok(whole(with_neighbours(source)));
    };
    let has_links = own_entries(&path).flatten().any(|entry| entry.path_is_symlink());
    let name = source.path.file_name().unwrap_or_default().into();
    // It is removed with the sandbox's own folder.
    let workspace = context.sandbox.temp_dir()?.keep();
    let table = Table::get()?;
    let is_clear = |name: &String| {
        is_called_main(name.as_ref())
            || table.by_extension(name.as_ref()).is_none_or(|language| language.glue)
    };
    Ok(match choose(context, vec![Item { name, path }], &workspace)? {
        Choice::One(found) if !has_links => Opened::Program {
            source: found.source(source).into(),
            left_out: found.obstacles,
            guesses: found.guesses,
        },
        Choice::Several(names) if is_zip || !names.iter().any(is_clear) => {
            Opened::Several(Choice::several(&names))
        }
        Choice::Nothing(reason) if !has_links => Opened::Nothing(reason),
        _ => whole(source),
    })
}

/// A single file brings the code that it includes from beside it. Nothing else there is seen, since
/// the answers may lie there too. A submission that a package files must stand alone.
fn with_neighbours(source: Source) -> Source {
    // A prebuilt binary is spared the reading of the table.
    if source.keeps_data || source.path.extension().is_none() {
        return source;
    }
    let Some(language) = Table::get().ok().and_then(|table| table.by_extension(&source.path))
    else {
        return source;
    };
    let mut neighbours = companions(&source.path);
    neighbours.retain(|path| language.reads(path) || path.extension().is_none());
    let name = source.path.file_name().map(|name| name.to_string_lossy().into_owned());
    let is_start = !neighbours.is_empty() && !source.has_added_code();
    let entry_point = source.entry_point.clone().or(name.filter(|_| is_start));
    Source { entry_point, neighbours, ..source }
}
