//! A header that most programs start with, compiled once. That saves three quarters of a build.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use super::build_plan::BuildPlan;
use super::gather::Files;
use super::language::Precompiled;
use super::source::{BuildError, BuildResult, Source};
use crate::error::{During, Error};
use crate::model::MIB;
use crate::model::stored_key::KeyText;
use crate::system::{Blob, Cache, Shelf, files};

/// Each takes about 100 MB, and each standard and variant has its own.
const MOST_KEPT: usize = 6;
/// The header must leave room for the programs, in the cache and in the temporary folder.
const LEAST_ROOM: u64 = 256 * MIB;
/// A header that could not be made is not tried again for this long.
const PAUSE_AFTER_FAILURE: Duration = Duration::from_secs(3600);
/// Puts a header before the source.
const FORCE: &str = "-include";
const WRAPPER: &str = "precompiled.h";

pub struct PrecompiledHeader<'a> {
    cache: &'a Cache,
    plan: &'a BuildPlan,
    pub row: &'a Precompiled,
}

impl<'a> PrecompiledHeader<'a> {
    /// `None` unless the header is the very first thing in every source. Anything before it, such as
    /// a `#define` or a `#pragma`, could change what it means.
    pub fn of(cache: &'a Cache, plan: &'a BuildPlan, source: &Source) -> Option<Self> {
        let (unit, language) = (&plan.unit, &plan.language);
        let row = language.precompiled.as_ref()?;
        let is_first = |name: &PathBuf| row.start.is_match(&unit.code(name, language));
        let is_ruled_out = |word: &str| row.unless.is_match(word);
        let compilers =
            plan.tools.iter().filter_map(|(_, tool)| tool.program.file_name()?.to_str());
        // A user's own row may search the author's folder first, where a file can hide a standard one.
        let is_relative = |word: &String| word.starts_with("-I") && !word.starts_with("-I/");
        let may_be_hidden = unit.files.len() > 1 && language.compile.iter().any(is_relative);
        // Under tight limits, the saving itself could decide whether a program compiles.
        let usual = Source::submission("");
        let applies = unit.sources.iter().all(is_first)
            && !may_be_hidden
            && source.time >= usual.time
            && source.memory >= usual.memory
            && !unit.files.keys().any(|name| name.ends_with(&row.header))
            && !compilers.chain(language.compile.iter().map(String::as_str)).any(is_ruled_out);
        (applies && fs::create_dir_all(cache.shelf(Shelf::Headers)).is_ok()).then_some(Self {
            cache,
            plan,
            row,
        })
    }

    /// What the compiler must be able to read.
    pub fn shelf(&self) -> PathBuf {
        self.cache.shelf(Shelf::Headers)
    }

    /// `words` changed to use the header, if it has been compiled for them. `compile` runs a
    /// command on some files in `scratch`, and gives all the files that there are after a success.
    ///
    /// Compiling the header takes longer than one build, so it waits until there is a second.
    pub fn command(
        &self,
        words: &[String],
        scratch: &Path,
        compile: impl FnOnce(&[String], Files) -> BuildResult<Option<Files>>,
    ) -> BuildResult<Option<Vec<String>>> {
        let added_files: Vec<_> = self.plan.language.files.values().collect();
        let key = (Vec::from(words), self.plan.tools_digest(), &self.row.header, added_files)
            .key_digest();
        let due = || self.cache.get::<SystemTime>(Shelf::Toolchains, key);
        let put_off = |pause| self.cache.put(Shelf::Toolchains, key, &(SystemTime::now() + pause));
        if due().is_none() {
            put_off(Duration::ZERO).ok();
            return Ok(None);
        }
        // Only the first thing that the compiler reads can be precompiled. So a header that a flag
        // puts before the source, as a diagnosis does, is compiled together with ours.
        let (forced, mut words): (Vec<_>, Vec<_>) =
            words.iter().cloned().partition(|word| word.starts_with(FORCE));
        let headers = forced.iter().map(|word| &word[FORCE.len()..]).chain([&*self.row.header]);
        let wrapper: String = headers.map(|header| format!("#include <{header}>\n")).collect();
        let stands_for = if forced.is_empty() { &self.row.header } else { WRAPPER };
        let make = |folder: &Path| -> BuildResult<()> {
            self.cache.keep_newest(Shelf::Headers, MOST_KEPT - 1);
            for place in [folder, scratch] {
                files::check_room(place, LEAST_ROOM).at("write in", place)?;
            }
            let product = self.compiled(&words, &wrapper, compile)?;
            let product = product.ok_or_else(|| Error::new("the header does not compile"))?;
            // The compiler takes a precompiled file only once. A second #include finds this one.
            let onward = format!("#include_next <{}>\n", self.row.header);
            let text = if forced.is_empty() { &onward } else { &wrapper };
            files::write_atomically(&folder.join(stands_for), text.as_bytes())?;
            Ok(product.save_atomically(&folder.join(format!("{stands_for}.gch")))?)
        };
        let made = self.cache.get_or_make(Shelf::Headers, key, |folder| {
            if due().is_some_and(|due| due > SystemTime::now()) {
                return Err(Error::new("the header is not due").into());
            }
            // The pause is noted first, since a failure may leave no room for the note.
            put_off(PAUSE_AFTER_FAILURE)?;
            let made = make(folder);
            if matches!(made, Ok(()) | Err(BuildError::Trouble(Error::Interrupted))) {
                put_off(Duration::ZERO).ok();
            }
            made
        });
        match made {
            Ok(()) => {}
            Err(BuildError::Trouble(Error::Interrupted)) => return Err(Error::Interrupted.into()),
            // The program is built as well without it.
            Err(_) => return Ok(None),
        }
        let folder = self.cache.files(Shelf::Headers, key);
        words.push(match forced.is_empty() {
            true => format!("-I{}", folder.display()),
            false => format!("{FORCE}{}", folder.join(WRAPPER).display()),
        });
        Ok(Some(words))
    }

    fn compiled(
        &self,
        words: &[String],
        wrapper: &str,
        compile: impl FnOnce(&[String], Files) -> BuildResult<Option<Files>>,
    ) -> BuildResult<Option<Blob>> {
        let added = &self.plan.language.files;
        let mut command = Vec::new();
        for word in words.iter().filter(|word| !added.contains_key(*word)) {
            match word.as_str() {
                "{sources}" => {
                    command.extend(self.row.flags.iter().cloned().chain([WRAPPER.into()]))
                }
                _ => command.push(word.clone()),
            }
        }
        let texts = added
            .iter()
            .map(|(name, text)| (name.as_str(), text.as_str()))
            .chain([(WRAPPER, wrapper)]);
        let given: Files =
            texts.map(|(name, text)| (name.into(), Vec::from(text).into())).collect();
        let mut products = compile(&command, given.clone())?.into_iter().flatten();
        Ok(products.find(|(name, _)| !given.contains_key(name)).map(|(_, product)| product))
    }
}
