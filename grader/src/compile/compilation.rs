//! Running a compiler in the sandbox, and taking out what it made.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use walkdir::WalkDir;

use super::build_plan::BuildPlan;
use super::gather::Files;
use super::header_names::{DifferingNames, directives};
use super::language::{Language, MissingNames};
use super::pattern::Pattern;
use super::precompiled::PrecompiledHeader;
use super::program::Manifest;
use super::source::{BuildError, BuildResult, Source, reject};
use super::stated::STANDARD_FLAG;
use super::variant::{MESSAGES, Repair};
use crate::error::{During, Error, Result};
use crate::model::stored_key::KeyText;
use crate::model::{Guess, MIB, show_duration, show_size};
use crate::sandbox::host;
use crate::sandbox::{Access, Bounds, Execution, Exit, Jail, MemoryCeiling, Role, Sandbox, Stop};
use crate::syntax::words;
use crate::system::{Blob, Cache, Shelf, files, interrupt};

const MOST_WRITTEN: u64 = 1024 * MIB;

/// A compiler that fails with less room than this may have failed for lack of it.
const LEAST_ROOM: u64 = 32 * MIB;

/// Fills `into` with the sources and whatever the compiler makes of them.
/// `sample` is the built sample, for its warm folder.
pub fn build(
    sandbox: &Sandbox,
    cache: &Cache,
    plan: &BuildPlan,
    sample: Option<&Path>,
    into: &Path,
) -> BuildResult<Manifest> {
    let mut files = plan.unit.files.clone();
    let added = plan.language.files.iter();
    files.extend(added.map(|(name, text)| (name.into(), text.clone().into_bytes().into())));
    if plan.language.compile.is_empty() {
        write(&files, into)?;
        return Ok(Manifest::default());
    }
    let warm = plan.language.warm_folder.as_deref();
    if let Some((sample, warm)) = sample.zip(warm) {
        let made = products(sample, Some(warm))?.into_iter();
        files.extend(made.filter(|(name, _)| name.starts_with(warm)));
    }
    let header = PrecompiledHeader::of(sandbox, cache, plan);
    let mut readable = plan.readable_to_compiler();
    readable.extend(header.as_ref().map(PrecompiledHeader::shelf));
    if plan.source.experiment.is_some() {
        sandbox.keep_whole_stderr();
    }
    let jail = sandbox.jail(&Access { readable, role: Role::Helper })?;
    let mut compilation =
        Compilation { jail, cache, header: header.as_ref(), plan, files, last_words: Vec::new() };
    compilation.compile()?;
    write(&products(compilation.jail.scratch(), warm.filter(|_| sample.is_none()))?, into)?;
    let built_in = Some(compilation.jail.scratch().to_string_lossy().into_owned());
    Ok(Manifest {
        built_in,
        guesses: Vec::from_iter(compilation.standard_guess()),
        ..Manifest::default()
    })
}

struct Compilation<'a> {
    jail: Jail,
    cache: &'a Cache,
    header: Option<&'a PrecompiledHeader<'a>>,
    plan: &'a BuildPlan,

    files: Files,
    last_words: Vec<String>,
}

impl Compilation<'_> {
    fn compile(&mut self) -> BuildResult<()> {
        let mut messages = Vec::new();
        for words in self.commands() {
            let Some(message) = self.compile_with(words)? else { return Ok(()) };
            if messages.is_empty()
                && let Some(sure) = self.in_every_standard(&message)
            {
                return reject(sure);
            }
            messages.push(message);
        }
        if let Some(project) = &self.plan.language.project
            && messages.iter().any(|message| project.unavailable.is_match(message))
        {
            let (title, advice) = (&self.plan.language.title, &project.advice);
            let cause = format!("cannot build the {title} project: {advice}");
            return Err(Error::Toolchain(cause).into());
        }
        if self.plan.unit.files.values().all(|file| file.size().is_ok_and(|size| size == 0)) {
            return reject("the file is empty; was it saved?");
        }
        // The standard that finds least to complain of is the one that the author wrote in. One
        // that this compiler does not know gives a short message that names no line.
        let badness =
            |message: &String| (!self.names_a_file(message), message.matches("error").count());
        reject(messages.into_iter().min_by_key(badness).unwrap_or_default())
    }

    /// One for each standard.
    fn commands(&self) -> Vec<Vec<String>> {
        let Language { compile, standards, .. } = &*self.plan.language;
        let command = |at: usize| {
            let words = compile.iter().filter_map(|word| {
                if word == "{standard}" { standards.get(at) } else { Some(word) }
            });
            words.cloned().collect()
        };
        (0..standards.len().max(1)).map(command).collect()
    }

    /// The compiler's message, if it fails even with the repairs that apply.
    fn compile_with(&mut self, mut words: Vec<String>) -> BuildResult<Option<String>> {
        let mut repairs: Vec<_> = self.plan.language.repairs.iter().collect();
        let mut explanation = String::new();
        let mut outcome = self.run_with_header(&words)?;
        while let Some(message) = outcome {
            let applies = |repair: &&Repair| {
                repair.when.is_match(&message)
                    && repair.only_with.as_ref().is_none_or(|word| words.contains(word))
            };
            let Some(at) = repairs.iter().position(applies) else {
                return Ok(Some(format!("{explanation}{message}")));
            };
            let repair = repairs.remove(at);
            if let Some(missing) = &repair.needs {
                return Err(Error::Toolchain(format!("install {missing}")).into());
            }
            if !repair.explanation.is_empty() {
                explanation = format!("{}\n", repair.explanation);
            }
            words.retain(|word| !repair.remove.contains(word));
            words.extend(repair.add.iter().cloned());
            outcome = self.run(&words)?;
        }
        Ok(None)
    }

    /// Names the standard, if it took another than the first.
    fn standard_guess(&self) -> Option<Guess> {
        let language = &self.plan.language;
        let usual = language.standard_of(language.standards.first()?)?;
        let used = self.last_words.iter().rev().find_map(|word| language.standard_of(word))?;
        let detail =
            format!("the program is built as {used}, since it does not compile as {usual}");
        (used != usual).then(|| Guess::new("language_standard", used, detail, STANDARD_FLAG))
    }

    /// The message, if no other standard can mend its first error: a missing semicolon, say, or a
    /// mistyped name. After such a name, it ends before any that another standard may have.
    fn in_every_standard<'m>(&mut self, message: &'m str) -> Option<&'m str> {
        let BuildPlan { unit, language, libraries, .. } = self.plan;
        let plain = language.plain_error.as_ref()?;
        let code: String = unit.files.keys().map(|name| unit.code(name, language) + "\n").collect();
        let mut errors = message.lines().filter(|line| line.contains("error")).peekable();
        if plain.unless.is_match(&code) {
            return None;
        } else if plain.first.is_match(errors.peek()?) {
            return Some(message);
        }
        let row = language.missing_names.as_ref()?;
        let inherits = row.inherits.is_match(&code);
        let missing = |error: &'m str| {
            let name =
                |pattern: &Pattern| pattern.captures(error).next()?.iter().skip(1).flatten().next();
            let member = name(&row.member).map(|name| (name.as_str(), true));
            member.or_else(|| Some((name(&row.name)?.as_str(), inherits)))
        };
        let first = errors.find(|error| !row.prelude.is_match(error))?;
        let (name, _) = missing(first).filter(|_| self.names_a_file(first))?;
        let differing = self.differing_names(row)?;
        let is_in_sight =
            |namespace: &str| libraries.is_any_imported || words(&code).any(|it| it == namespace);
        let may_exist = |error: &&'m str| {
            let is_own = row.own_member.is_match(error) && !inherits && !libraries.is_any_imported;
            !is_own
                && missing(error).is_some_and(|(name, is_member)| {
                    differing.may_declare(name, is_member, is_in_sight)
                })
        };
        // From C++20, the arguments of `name<…>(…)` bring the author's own function into sight too.
        let is_called_as_template = Pattern::new(&format!(r"\b{name}\s*<[^;]*>\s*\("))
            .is_match(&code)
            && words(&code).filter(|word| *word == name).count() > 1;
        if may_exist(&first)
            || is_called_as_template
            || words(&code).any(|it| differing.has_macro(it))
        {
            return None;
        }
        let doubtful = errors.find(may_exist);
        Some(doubtful.and_then(|it| message.split(it).next()).unwrap_or(message).trim_end())
    }

    /// `None` if the program's headers cannot be preprocessed in each standard.
    fn differing_names(&mut self, row: &MissingNames) -> Option<DifferingNames> {
        let BuildPlan { unit, language, .. } = self.plan;
        let mut files = self.files.clone();
        for name in &unit.sources {
            files.insert(name.clone(), directives(&unit.code(name, language)).into_bytes().into());
        }
        let digests = files.iter().map(|(name, file)| Some((name.to_str()?, file.digest().ok()?)));
        let commands =
            Vec::from_iter(self.commands().iter().map(|it| [&it[..], &row.preprocess].concat()));
        let key = (digests.collect::<Option<Vec<_>>>()?, &commands, self.plan.tools_digest())
            .key_digest();
        self.cache.get(Shelf::Toolchains, key).or_else(|| {
            let preprocessed = |words: &Vec<String>| {
                self.execute(words, &files).ok().filter(|run| run.facts.code() == Some(0))?;
                let text = fs::read(self.jail.file("a.out".as_ref())?).ok()?;
                Some(String::from_utf8_lossy(&text).into_owned())
            };
            let names = DifferingNames::among(
                &commands.iter().map(preprocessed).collect::<Option<Vec<_>>>()?,
            );
            // Failing to keep them costs only time.
            self.cache.put(Shelf::Toolchains, key, &names).ok();
            Some(names)
        })
    }

    fn run_with_header(&mut self, words: &[String]) -> BuildResult<Option<String>> {
        let Some(header) = self.header else { return self.run(words) };
        let Some(faster) = header.command(words) else { return self.run(words) };
        // Only the ordinary build can fail a program, unless the error is plainly in its own text.
        match self.run_once(&faster) {
            Ok(Some(message))
                if (self.plan.source.experiment.is_some()
                    || self.in_every_standard(&message).is_some())
                    && !header.row.trouble.is_match(&message) =>
            {
                Ok(Some(message))
            }
            Ok(Some(_)) | Err(BuildError::Rejected(_)) => self.run(words),
            outcome => outcome,
        }
    }

    fn names_a_file(&self, message: &str) -> bool {
        self.files.keys().any(|name| message.contains(&format!("{}:", name.display())))
    }

    /// A failure that points at no source file may be a part of the compiler that was killed from
    /// outside, so it must happen twice to count.
    fn run(&mut self, words: &[String]) -> BuildResult<Option<String>> {
        match self.run_once(words)? {
            Some(message) if !self.names_a_file(&message) => self.run_once(words),
            outcome => Ok(outcome),
        }
    }

    fn execute(&mut self, words: &[String], files: &Files) -> Result<Execution> {
        self.jail.clear()?;
        write(files, self.jail.scratch())?;
        let Source { time, memory, .. } = self.plan.source;
        let bounds = Bounds { scratch: MOST_WRITTEN, ..Bounds::for_helper(time, memory, 8 * MIB) };
        let command = self.plan.values().command(words, &self.plan.language.compile_env, bounds);
        self.jail.run(&command, &Blob::default())
    }

    fn run_once(&mut self, words: &[String]) -> BuildResult<Option<String>> {
        self.last_words = words.to_vec();
        let Source { time, memory, experiment, .. } = &self.plan.source;
        let every_error = experiment.iter().flat_map(|_| &self.plan.language.every_error);
        let words: Vec<_> = words.iter().chain(every_error).cloned().collect();
        let run = self.execute(&words, &self.files.clone())?;
        interrupt::check()?;
        if run.facts.code() == Some(0) {
            if self.plan.language.keeps_messages {
                self.jail.put(MESSAGES.as_ref(), &run.stderr.into_bytes().into())?;
            }
            return Ok(None);
        }
        let message = match self.plan.source.experiment {
            Some(_) => String::from_utf8_lossy(&run.whole_stderr).into_owned(),
            None => message_of(&run)?,
        };

        let ending = format!("the compiler {}", run.facts.ending());
        let action = format!("compile {}", self.plan.source.path.display());
        let blame_host =
            |cause: &str| Err(Error::Sandbox(format!("cannot {action}: {cause}")).into());
        match (run.facts.stopped, run.facts.exit) {
            (Some(Stop::Cpu), ..) => reject(format_args!("{ending} ({})", show_duration(*time))),
            (Some(Stop::Memory), ..) => reject(format_args!(
                "{ending} ({}); does the source include an endless file, or fill a huge array?",
                show_size(*memory)
            )),
            (Some(Stop::Cancelled), ..) => blame_host(&ending),
            (Some(_), ..) => reject(format!("{ending}\n{message}").trim_end()),
            (None, Exit::NotStarted(_) | Exit::Signal(libc::SIGKILL | libc::SIGTERM)) => {
                blame_host(&ending)
            }
            (None, _) => {
                // A message about a line of the source may speak of memory for other reasons.
                let is_about_source =
                    self.names_a_file(&message) && !message.contains("out of memory");
                if let Some(ceiling) = MemoryCeiling::find().filter(|_| !is_about_source)
                    && (host::speaks_of_memory(&message) || message.contains("signal"))
                {
                    return blame_host(&ceiling.complaint());
                }
                files::check_room(self.jail.scratch(), LEAST_ROOM)
                    .at(&format!("{action} in"), self.jail.scratch())?;
                Ok(Some(if message.is_empty() { ending } else { message }))
            }
        }
    }
}

fn message_of(run: &Execution) -> Result<String> {
    let printed = run.stdout.head(32 << 10)?;
    let message = format!("{}\n{}", String::from_utf8_lossy(&printed), run.stderr);
    Ok(message.trim_matches('\n').trim_end().to_owned())
}

/// Every file is executable, since `chmod` may do nothing in the sandbox.
fn write(files: &Files, folder: &Path) -> Result<()> {
    for (name, blob) in files {
        let path = folder.join(name);
        path.parent().map_or(Ok(()), fs::create_dir_all).at("write", &path)?;
        blob.save(&path)?;
        fs::set_permissions(&path, Permissions::from_mode(0o755)).at("write", &path)?;
    }
    Ok(())
}

/// The regular files in the scratch folder, but for hidden ones other than `kept`. A link counts only
/// if it leads to one of them.
fn products(scratch: &Path, kept: Option<&str>) -> Result<Files> {
    let entries = WalkDir::new(scratch).min_depth(1).into_iter();
    let mut files = Files::new();
    let is_wanted = |name: &str| !name.starts_with('.') || Some(name) == kept;
    for entry in entries.filter_entry(|entry| is_wanted(&entry.file_name().to_string_lossy())) {
        let entry = entry.at("read", scratch)?;
        let real =
            entry.path().canonicalize().ok().filter(|it| it.starts_with(scratch) && it.is_file());
        if let (Some(real), Ok(name)) = (real, entry.path().strip_prefix(scratch)) {
            files.insert(name.to_owned(), Blob::File(real));
        }
    }
    Ok(files)
}
