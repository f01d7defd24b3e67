//! A program's files as its compiler will see them, and where it starts.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use super::gather::{self, Files, is_program, text_of};
use super::imports::{live_imports, unlisted_headers};
use super::kind::{Kind, kind_of, leading_file};
use super::language::Language;
use super::source::{BuildResult, Purpose, Source};
use super::stated::Stated;
use super::table::Table;
use super::text::{self, Conversion};
use crate::error::During;
use crate::model::Guess;
use crate::syntax::{Grammar, Syntax};
use crate::system::Blob;

#[derive(Default)]
pub struct Unit {
    pub kind: Kind,
    /// Other languages that it may be in, should it not compile.
    pub fallbacks: Vec<&'static Language>,
    pub files: Files,
    /// The files to compile, among `files`.
    pub sources: Vec<PathBuf>,
    pub entry: PathBuf,
    pub is_entry_stated: bool,
    /// The files that each run finds in its working folder, among `files`.
    pub data: Vec<PathBuf>,
    /// The author's names for the files that were given others.
    pub renamed: BTreeMap<PathBuf, PathBuf>,
    /// The code that a package has laid over the author's, among `files`.
    pub included: Vec<PathBuf>,
    pub guesses: Vec<Guess>,
}

impl Unit {
    pub fn read(source: &Source, conversion: &Conversion, stated: &Stated) -> BuildResult<Self> {
        let conversion = &conversion.fresh();
        let is_folder = source.path.metadata().at("read", &source.path)?.is_dir();
        let path = &source.path;
        let mut files = if is_folder { gather::list(path, source)? } else { gather::single(path)? };
        let has_script = ["build", "run"].iter().any(|name| files.contains_key(Path::new(name)));
        let (kind, entry) = if is_folder && has_script && source.purpose == Purpose::Helper {
            (Kind::Scripted, PathBuf::from("run"))
        } else {
            let name = path.file_name().unwrap_or_default();
            let entry = if is_folder { leading_file(&files, source)? } else { name.into() };
            (kind_of(&entry, &files, source)?, entry)
        };
        for path in &source.neighbours {
            let name = source.path.parent().and_then(|folder| path.strip_prefix(folder).ok());
            files.extend(name.map(|name| (name.to_owned(), Blob::File(path.clone()))));
        }
        let mut unit = Self { kind, files, entry, ..Self::default() };
        unit.choose_dialect(source, stated)?;
        let constants = |_: &Path| source.own_constants();
        match unit.kind {
            Kind::Code { language, .. } => {
                unit.arrange_code(language, source, conversion, stated)?;
                unit.guesses.extend(Table::guesses());
            }
            Kind::Executable if source.purpose == Purpose::Submission || !is_folder => {
                unit.files.retain(|name, blob| *name == unit.entry || is_program(blob));
                gather::load(&mut unit.files, constants, conversion, |_, head| is_text(head))?;
                if unit.files.len() == 1 {
                    unit.rename(&unit.entry.clone(), "main".into());
                }
            }
            _ => {
                unit.add_extra_files(source)?;
                let table = Table::get()?;
                gather::load(&mut unit.files, constants, conversion, |name, head| {
                    let is_code = table.languages.values().any(|language| language.reads(name));
                    is_text(head)
                        && (is_code || head.starts_with(b"#!") || name.extension().is_none())
                })?;
            }
        }
        unit.guesses.extend(conversion.guesses());
        Ok(unit)
    }

    fn arrange_code(
        &mut self,
        language: &'static Language,
        source: &Source,
        conversion: &Conversion,
        stated: &Stated,
    ) -> BuildResult<()> {
        if let (Some(name), Some(extension), 1) =
            (&source.module_name, self.entry.extension(), self.files.len())
        {
            let name = format!("{name}.{}", extension.display()).into();
            self.rename(&self.entry.clone(), name);
        }
        let leader = self.entry.clone();
        // A language chosen by name or by `#!` may have no extension of its own.
        let is_source = |name: &Path| {
            language.compiles(name)
                || name == leader
                || leader.extension().is_some_and(|it| name.extension() == Some(it))
        };
        let headers = unlisted_headers(language, &self.files);
        let is_code =
            |name: &Path| is_source(name) || language.reads(name) || headers.contains(name);
        if source.purpose == Purpose::Submission {
            // A class left from an earlier build could be taken for the main one.
            let is_data =
                |name: &Path| source.keeps_data && name.extension() != Some("class".as_ref());
            self.files.retain(|name, blob| {
                is_code(name) || is_data(name) || language.glue && is_program(blob)
            });
        }
        // An ICPC package may lay a folder of its own over a submission.
        let folder = source.included_folder(language);
        let mut included = folder.map_or(Ok(Files::new()), |it| gather::list(&it, source))?;
        for path in source.extra_files.iter().filter(|_| source.purpose == Purpose::Submission) {
            included.extend(gather::single(path)?);
        }
        let is_alone = self.files.len() == 1 && !included.keys().any(|name| is_code(name));
        let own: Vec<_> =
            self.files.keys().filter(|it| !included.contains_key(*it)).cloned().collect();
        self.included = included.keys().cloned().collect();
        self.files.extend(included);
        self.sources = self.files.keys().filter(|name| is_source(name)).cloned().collect();
        self.add_extra_files(source)?;
        let is_data =
            |name: &&PathBuf| !is_code(name) && (source.keeps_data || !own.contains(name));
        self.data = self.files.keys().filter(is_data).cloned().collect();
        let is_own = |name: &Path| own.iter().any(|file| file == name);
        let constants =
            |it: &Path| if is_own(it) { source.own_constants() } else { &source.constants };
        gather::load(&mut self.files, constants, conversion, |name, _| is_code(name))?;
        if source.for_windows {
            for (_, blob) in self.files.iter_mut().filter(|(name, _)| is_code(name)) {
                if let Some(text) = text::without_windows_formats(&text_of(blob)) {
                    *blob = text.into_bytes().into();
                }
            }
        }
        if self.sources.len() > 1 && !language.companions.is_empty() {
            self.drop_included_sources(language);
        }
        self.settle_start(language, source, stated, &own)?;

        if is_alone {
            // Then no name can be taken for an option, a module or a test, and copies hash alike.
            self.rename(&leader, self.neutral_name(language));
        }
        // A user's own row for the same extension is under the same rule.
        let mut rows = Table::get()?.languages.values();
        let names_types = rows.any(|row| {
            row.named_after_public_type
                && row.extensions.iter().any(|own| language.extensions.contains(own))
        });
        let Some(extension) = language.extensions.first().filter(|_| names_types) else {
            return Ok(());
        };
        for name in self.sources.clone() {
            let syntax = Syntax::parse(Grammar::Java, &self.text(&name));
            let class = syntax.as_ref().and_then(Syntax::public_type).filter(|it| it.len() < 200);
            let stem = class.map_or(name.file_stem().unwrap_or_default(), OsStr::new).display();
            self.rename(&name, name.with_file_name(format!("{stem}.{extension}")));
        }
        Ok(())
    }

    /// After `#include "util.cpp"`, compiling that file too would define everything twice.
    fn drop_included_sources(&mut self, language: &Language) {
        let mut included = BTreeSet::new();
        for name in self.files.keys() {
            let targets = live_imports(&self.text(name), language);
            included
                .extend(targets.iter().filter_map(|path| path.file_name()).map(OsStr::to_owned));
        }
        let is_included = |name: &PathBuf| name.file_name().is_some_and(|it| included.contains(it));
        if !self.sources.iter().all(is_included) {
            self.sources.retain(|name| !is_included(name));
        }
    }

    fn neutral_name(&self, language: &Language) -> PathBuf {
        let mut markers = language.extension_markers.iter();
        let marked = markers.find(|(_, marker)| marker.is_match(&self.code(&self.entry, language)));
        let own = language.extensions.iter().find(|it| self.entry.extension() == Some(it.as_ref()));
        let extension = marked.map(|(it, _)| it).or(own).or(language.extensions.first());
        Path::new("main").with_extension(extension.map_or("", String::as_str))
    }

    fn add_extra_files(&mut self, source: &Source) -> BuildResult<()> {
        for path in &source.extra_files {
            for (name, blob) in gather::single(path)? {
                // A plan's list of files lays them side by side, and an import keeps their folders.
                for name in source.nested_name(path).map(PathBuf::from).into_iter().chain([name]) {
                    self.files.entry(name).or_insert(blob.clone());
                }
            }
        }
        Ok(())
    }

    pub fn authors_name<'a>(&'a self, name: &'a Path) -> &'a Path {
        self.renamed.get(name).map_or(name, PathBuf::as_path)
    }

    pub fn text(&self, name: &Path) -> String {
        self.files.get(name).map(text_of).unwrap_or_default().into_owned()
    }

    /// One file's text without its comments.
    pub fn code(&self, name: &Path, language: &Language) -> String {
        text::without_comments(&self.text(name), language)
    }

    fn rename(&mut self, old: &Path, new: PathBuf) {
        if self.files.contains_key(&new) {
            return;
        }
        if let Some(blob) = self.files.remove(old) {
            self.files.insert(new.clone(), blob);
        }
        for name in self.sources.iter_mut().chain([&mut self.entry]).filter(|name| *name == old) {
            name.clone_from(&new);
        }
        let original = self.renamed.remove(old).unwrap_or_else(|| old.to_owned());
        self.renamed.insert(new, original);
    }
}

fn is_text(head: &[u8]) -> bool {
    !head.contains(&0)
}
