//! Settles where a unit starts, and which of its sources belong to that program.

use std::path::{Path, PathBuf};

use super::entry_point::{SourceFile, is_called_main, likeliest};
use super::gather::text_of;
use super::language::Language;
use super::source::{BuildResult, Purpose, Source, reject};
use super::stated::{ENTRY_FLAG, Stated, entry_guess, names_file};
use super::unit::Unit;
use crate::error::Error;
use crate::model::some_of;

impl Unit {
    /// The files that are not among `own` are the package's.
    pub(super) fn settle_start(
        &mut self,
        language: &Language,
        source: &Source,
        stated: &Stated,
        own: &[PathBuf],
    ) -> BuildResult<()> {
        let find = |entry: &str| {
            let named = self.sources.iter().filter(|name| names_file(entry, name));
            named.min_by_key(|name| name.iter().count()).cloned()
        };
        let named = match source.entry_point.as_deref().filter(|it| !language.names_a_class(it)) {
            Some(entry) if find(entry).is_none() => {
                return reject(format_args!("the entry point {entry} is not among its files"));
            }
            Some(entry) => find(entry),
            None => stated.entries(source).find_map(find),
        };
        self.is_entry_stated = named.is_some();
        self.entry = match (named, &self.sources[..]) {
            (Some(entry), _) => entry,
            (None, [only]) => only.clone(),
            (None, _) => self.guess_entry(language, source, own)?,
        };
        if language.compiles_one_folder {
            self.keep_to_the_entrys_folder(language);
        }
        if language.starts_at_main && !language.jvm && self.sources.len() > 1 {
            self.drop_other_programs(language, source, own);
        }
        Ok(())
    }

    fn guess_entry(
        &mut self,
        language: &Language,
        source: &Source,
        own: &[PathBuf],
    ) -> BuildResult<PathBuf> {
        let read = |is_own: bool| -> Vec<_> {
            let names = self.sources.iter().filter(|name| own.contains(name) == is_own);
            names.map(|name| SourceFile::new(name, language, &text_of(&self.files[name]))).collect()
        };
        let (own_files, added) = (read(true), read(false));
        let best = likeliest(&own_files, &added);
        let entry = best.first().copied().unwrap_or(&self.entry).to_owned();
        // A compiler finds `main` for itself.
        if language.starts_at_main {
            return Ok(entry);
        }
        if best.len() > 1 {
            let names: Vec<_> = best.iter().map(|name| name.to_string_lossy()).collect();
            let name = source.path.file_name().unwrap_or_default().display();
            let cause = format!(
                "could start at any of {}; call one main, or pass {ENTRY_FLAG} {name}=FILE",
                some_of(&names)
            );
            return Err(Error::in_file(&source.path, cause).into());
        }
        if own_files.len() > 1 || !(own.contains(&entry) || is_called_main(&entry)) {
            let evidence = format!("the likeliest of its {} source files", self.sources.len());
            self.guesses.push(entry_guess(&entry.to_string_lossy(), &evidence));
        }
        Ok(entry)
    }

    /// Other folders are packages, which the compiler finds through the module's own files. Without
    /// packages those are left out, since they may ask for a newer compiler than the code needs.
    fn keep_to_the_entrys_folder(&mut self, language: &Language) {
        let is_beside = |name: &PathBuf| name.parent() == self.entry.parent();
        if self.sources.iter().all(is_beside) {
            self.files.retain(|name, _| {
                language.compiles(name) || !language.reads(name) || *name == self.entry
            });
        }
        self.sources.retain(is_beside);
    }

    /// An old version beside `main.c` would give the linker two of everything.
    fn drop_other_programs(&mut self, language: &Language, source: &Source, own: &[PathBuf]) {
        let is_upload = source.purpose == Purpose::Submission && !source.keeps_data;
        if !(self.is_entry_stated || is_upload && is_called_main(&self.entry)) {
            return;
        }
        let is_program = |name: &Path| {
            own.iter().any(|file| file == name)
                && SourceFile::new(name, language, &text_of(&self.files[name])).defines_main()
        };
        let others = self.sources.iter().filter(|name| **name != self.entry && is_program(name));
        let others: Vec<_> = others.cloned().collect();
        if others.is_empty() || !is_program(&self.entry) {
            return;
        }
        self.sources.retain(|name| !others.contains(name));
        if !self.is_entry_stated {
            let names: Vec<_> = others.iter().map(|name| name.to_string_lossy()).collect();
            let evidence = format!("and not at the main function of {}", some_of(&names));
            self.guesses.push(entry_guess(&self.entry.to_string_lossy(), &evidence));
        }
    }
}
