//! A header that most programs start with, compiled once. That saves three quarters of a build.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::thread::JoinHandle;
use std::time::{Duration, SystemTime};
use std::{fs, thread};

use blake3::Hash;

use super::build_plan::BuildPlan;
use super::language::Precompiled;
use super::source::Source;
use crate::error::{During, Error, Result};
use crate::model::MIB;
use crate::model::stored_key::KeyText;
use crate::sandbox::{Access, Bounds, Command, Role, Sandbox, host};
use crate::system::{Blob, Cache, Shelf, files, interrupt, locked};

/// Each takes about 100 MB, and each standard and variant has its own.
const MOST_KEPT: usize = 6;
/// The header must leave room for the programs, in the cache and in the temporary folder.
const LEAST_ROOM: u64 = 256 * MIB;
/// A header that could not be made is not tried again for this long.
const PAUSE_AFTER_FAILURE: Duration = Duration::from_secs(3600);
/// A diagnosis's builds get a header when one command makes so many, as it does for a class.
const MANY_EXPERIMENTS: usize = 8;
/// With less, a compiler beside a judged run could leave that short, so the two take turns.
const SPARE_MEMORY: u64 = 2048 * MIB;
/// Puts a header before the source.
const FORCE: &str = "-include";
const WRAPPER: &str = "precompiled.h";

pub struct PrecompiledHeader<'a> {
    sandbox: &'a Sandbox,
    cache: &'a Cache,
    plan: &'a BuildPlan,
    pub row: &'a Precompiled,
}

impl<'a> PrecompiledHeader<'a> {
    /// `None` unless the header is the very first thing in every source. Anything before it, such as
    /// a `#define` or a `#pragma`, could change what it means.
    pub fn of(sandbox: &'a Sandbox, cache: &'a Cache, plan: &'a BuildPlan) -> Option<Self> {
        let BuildPlan { unit, language, source, .. } = plan;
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
        let has_shelf = applies && fs::create_dir_all(cache.shelf(Shelf::Headers)).is_ok();
        has_shelf.then_some(Self { sandbox, cache, plan, row })
    }

    /// What the compiler must be able to read.
    pub fn shelf(&self) -> PathBuf {
        self.cache.shelf(Shelf::Headers)
    }

    /// `words` changed to use the header, if it has been compiled for them. No build waits for that.
    pub fn command(&self, words: &[String]) -> Option<Vec<String>> {
        let added_files: Vec<_> = self.plan.language.files.values().collect();
        let key = (Vec::from(words), self.plan.tools_digest(), &self.row.header, added_files)
            .key_digest();
        // Only the first thing that the compiler reads can be precompiled. So a header that a flag
        // puts before the source, as a diagnosis does, is compiled together with ours.
        let (forced, mut words): (Vec<_>, Vec<_>) =
            words.iter().cloned().partition(|word| word.starts_with(FORCE));
        let folder = self.cache.files(Shelf::Headers, key);
        let is_whole = || {
            let absent = |_: &Path| Err::<(), _>(Error::new("the header is damaged"));
            self.cache.get_or_make(Shelf::Headers, key, absent).is_ok()
        };
        if !(folder.exists() && is_whole()) {
            if self.take_turn(key) {
                self.job(key, &words, &forced).start();
            }
            return None;
        }
        words.push(match forced.is_empty() {
            true => format!("-I{}", folder.display()),
            false => format!("{FORCE}{}", folder.join(WRAPPER).display()),
        });
        Some(words)
    }

    /// Whether this build is the one to start on the header. That takes longer than one build, so it
    /// is left until there is a second, or many of a diagnosis's.
    fn take_turn(&self, key: Hash) -> bool {
        static BUILDS: Mutex<Vec<Hash>> = Mutex::new(Vec::new());
        let mut builds = locked(&BUILDS);
        builds.push(key);
        let count = builds.iter().filter(|other| **other == key).count();
        let Source { variant, edited, .. } = &self.plan.source;
        let is_experiment = variant.is_some() || !edited.is_empty();
        if is_experiment && count < MANY_EXPERIMENTS {
            return false;
        }
        match self.cache.get::<SystemTime>(Shelf::Toolchains, key) {
            None => put_off(self.cache, key, Duration::ZERO) && is_experiment,
            // The pause is noted first, since a failure may leave no room for the note.
            Some(due) => due <= SystemTime::now() && put_off(self.cache, key, PAUSE_AFTER_FAILURE),
        }
    }

    fn job(&self, key: Hash, words: &[String], forced: &[String]) -> Job {
        let (language, header) = (&self.plan.language, &self.row.header);
        let headers = forced.iter().map(|word| &word[FORCE.len()..]).chain([header.as_str()]);
        let wrapper: String = headers.map(|header| format!("#include <{header}>\n")).collect();
        let source = [&self.row.flags[..], &[WRAPPER.into()]].concat();
        let words = words.iter().filter(|word| !language.files.contains_key(*word));
        let words =
            words.flat_map(|it| if it == "{sources}" { source.clone() } else { vec![it.clone()] });
        let command: Vec<_> = words.collect();
        let Source { time, memory, .. } = Source::submission("");
        let bounds = Bounds { scratch: 4 * LEAST_ROOM, ..Bounds::for_helper(time, memory, MIB) };
        let mut given = language.files.clone();
        given.insert(WRAPPER.into(), wrapper.clone());
        Job {
            sandbox: self.sandbox.clone(),
            cache: self.cache.clone(),
            key,
            access: Access { readable: self.plan.readable_to_compiler(), role: Role::Helper },
            command: self.plan.values().command(&command, &language.compile_env, bounds),
            given,
            stands_for: match forced {
                // The compiler takes a precompiled file only once. A second #include finds this one.
                [] => (header.clone(), format!("#include_next <{header}>\n")),
                _ => (WRAPPER.into(), wrapper),
            },
        }
    }
}

/// Whether it could be noted that the header is not to be tried for this long.
fn put_off(cache: &Cache, key: Hash, pause: Duration) -> bool {
    cache.put(Shelf::Toolchains, key, &(SystemTime::now() + pause)).is_ok()
}

/// The headers that are being compiled beside a command's own work.
static JOBS: Mutex<Vec<JoinHandle<()>>> = Mutex::new(Vec::new());

/// To be called once all has been said, so that no process outlives the command.
pub fn finish_headers() {
    std::mem::take(&mut *locked(&JOBS)).into_iter().for_each(|job| drop(job.join()));
}

struct Job {
    sandbox: Sandbox,
    cache: Cache,
    key: Hash,
    access: Access,
    command: Command,
    given: BTreeMap<String, String>,
    /// The name and the text of the file beside which the compiler looks for the product.
    stands_for: (String, String),
}

impl Job {
    /// A program is built as well without the header, so a failure is not reported.
    fn start(self) {
        let work = move || {
            let made = self.cache.get_or_make(Shelf::Headers, self.key, |folder| self.make(folder));
            if made.is_ok() || interrupt::check().is_err() {
                put_off(&self.cache, self.key, Duration::ZERO);
            }
        };
        if host::available_memory() < SPARE_MEMORY {
            work();
        } else {
            locked(&JOBS).extend(thread::Builder::new().spawn(work));
        }
    }

    fn make(&self, folder: &Path) -> Result<()> {
        self.cache.keep_newest(Shelf::Headers, MOST_KEPT - 1);
        let mut jail = self.sandbox.jail(&self.access)?;
        for place in [folder, jail.scratch()] {
            files::check_room(place, LEAST_ROOM).at("write in", place)?;
        }
        for (name, text) in &self.given {
            jail.put(name.as_ref(), &text.clone().into_bytes().into())?;
        }
        let has_compiled = jail.run(&self.command, &Blob::default())?.facts.code() == Some(0);
        let made = fs::read_dir(jail.scratch()).at("read", jail.scratch())?.flatten();
        let product = made
            .map(|entry| entry.file_name().to_string_lossy().into_owned())
            .filter(|name| has_compiled && !name.starts_with('.') && !self.given.contains_key(name))
            .find_map(|name| jail.file(name.as_ref()));
        let product = product.ok_or_else(|| Error::new("the header does not compile"))?;
        let (name, text) = &self.stands_for;
        files::write_atomically(&folder.join(name), text.as_bytes())?;
        Blob::File(product).save_atomically(&folder.join(format!("{name}.gch")))
    }
}
