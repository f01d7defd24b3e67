//! Running a compiler in the sandbox, and taking out what it made.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::build_plan::BuildPlan;
use super::gather::Files;
use super::precompiled::PrecompiledHeader;
use super::source::{BuildError, BuildResult, Source, reject};
use super::stated::STANDARD_FLAG;
use super::variant::MESSAGES;
use super::variant::Repair;
use crate::error::{During, Error, Result};
use crate::model::{Guess, MIB, show_duration, show_size};
use crate::sandbox::host;
use crate::sandbox::{Access, Bounds, Execution, Exit, Jail, MemoryCeiling, Role, Sandbox, Stop};
use crate::system::{Blob, Cache, files, interrupt};

const MOST_WRITTEN: u64 = 1024 * MIB;

/// A compiler that fails with less room than this may have failed for lack of it.
const LEAST_ROOM: u64 = 32 * MIB;

#[derive(Default)]
pub struct Compiled {
    /// The folder in which the compiler ran.
    pub scratch: Option<PathBuf>,
    /// Names the standard, if it took another than the first.
    pub guess: Option<Guess>,
}

/// Fills `into` with the sources and whatever the compiler makes of them.
/// `sample` is the built sample, for its warm folder.
pub fn build(
    sandbox: &Sandbox,
    cache: &Cache,
    plan: &BuildPlan,
    source: &Source,
    sample: Option<&Path>,
    into: &Path,
) -> BuildResult<Compiled> {
    let mut files = plan.unit.files.clone();
    files.extend(
        plan.language
            .files
            .iter()
            .map(|(name, text)| (name.into(), text.clone().into_bytes().into())),
    );
    if plan.language.compile.is_empty() {
        write(&files, into)?;
        return Ok(Compiled::default());
    }
    let warm = plan.language.warm_folder.as_deref();
    if let Some((sample, warm)) = sample.zip(warm) {
        files.extend(
            products(sample, Some(warm))?.into_iter().filter(|(name, _)| name.starts_with(warm)),
        );
    }
    let header = PrecompiledHeader::of(sandbox, cache, plan, source);
    let mut readable = plan.readable_to_compiler();
    readable.extend(header.as_ref().map(PrecompiledHeader::shelf));
    if source.experiment.is_some() {
        sandbox.keep_whole_stderr();
    }
    let jail = sandbox.jail(&Access { readable, role: Role::Helper })?;
    let mut compilation =
        Compilation { jail, header: header.as_ref(), plan, source, files, last_words: Vec::new() };
    compilation.compile()?;
    write(&products(compilation.jail.scratch(), warm.filter(|_| sample.is_none()))?, into)?;
    Ok(Compiled {
        scratch: Some(compilation.jail.scratch().to_owned()),
        guess: compilation.standard_guess(),
    })
}

struct Compilation<'a> {
    jail: Jail,
    header: Option<&'a PrecompiledHeader<'a>>,
    plan: &'a BuildPlan,
    source: &'a Source,
    files: Files,
    last_words: Vec<String>,
}

impl Compilation<'_> {
    fn compile(&mut self) -> BuildResult<()> {
        let standards = &self.plan.language.standards;
        let standards: Vec<&[String]> =
            if standards.is_empty() { vec![&[]] } else { standards.chunks(1).collect() };
        let mut messages = Vec::new();
        for standard in standards {
            match self.compile_as(standard)? {
                None => return Ok(()),
                Some(message) if messages.is_empty() && self.is_plain_error(&message) => {
                    return reject(message);
                }
                Some(message) => messages.push(message),
            }
        }
        if let Some(project) = &self.plan.language.project
            && messages.iter().any(|message| project.unavailable.is_match(message))
        {
            let (title, advice) = (&self.plan.language.title, &project.advice);
            return Err(
                Error::Toolchain(format!("cannot build the {title} project: {advice}")).into()
            );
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

    /// The compiler's message, if it fails even with the repairs that apply.
    fn compile_as(&mut self, standard: &[String]) -> BuildResult<Option<String>> {
        let language = &self.plan.language;
        let words = language.compile.iter();
        let words = words.flat_map(|word| {
            if word == "{standard}" { standard } else { std::slice::from_ref(word) }
        });
        let mut words: Vec<String> = words.cloned().collect();
        let mut repairs: Vec<_> = language.repairs.iter().collect();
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

    fn standard_guess(&self) -> Option<Guess> {
        let language = &self.plan.language;
        let usual = language.standard_of(language.standards.first()?)?;
        let used = self.last_words.iter().rev().find_map(|word| language.standard_of(word))?;
        let detail =
            format!("the program is built as {used}, since it does not compile as {usual}");
        (used != usual).then(|| Guess::new("language_standard", used, detail, STANDARD_FLAG))
    }

    /// Such as a missing semicolon, which is then shown without trying the other standards.
    fn is_plain_error(&self, message: &str) -> bool {
        let (unit, language) = (&self.plan.unit, &self.plan.language);
        let Some(plain) = &language.plain_error else { return false };
        message
            .lines()
            .find(|line| line.contains("error"))
            .is_some_and(|line| plain.first.is_match(line))
            && !unit.files.keys().any(|name| plain.unless.is_match(&unit.code(name, language)))
    }

    fn run_with_header(&mut self, words: &[String]) -> BuildResult<Option<String>> {
        let Some(header) = self.header else { return self.run(words) };
        let Some(faster) = header.command(words) else { return self.run(words) };
        // Only the ordinary build can fail a program, unless the error is plainly in its own text.
        match self.run_once(&faster) {
            Ok(Some(message))
                if (self.source.experiment.is_some() || self.is_plain_error(&message))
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

    fn run_once(&mut self, words: &[String]) -> BuildResult<Option<String>> {
        self.last_words = words.to_vec();
        self.jail.clear()?;
        write(&self.files, self.jail.scratch())?;
        let (time, memory) = (self.source.time, self.source.memory);
        let bounds = Bounds { scratch: MOST_WRITTEN, ..Bounds::for_helper(time, memory, 8 * MIB) };
        let every_error =
            self.source.experiment.iter().flat_map(|_| &self.plan.language.every_error);
        let words: &Vec<_> = &words.iter().chain(every_error).cloned().collect();
        let command = self.plan.values().command(words, &self.plan.language.compile_env, bounds);
        let run = self.jail.run(&command, &Blob::default())?;
        interrupt::check()?;
        if run.facts.code() == Some(0) {
            if self.plan.language.keeps_messages {
                self.jail.put(MESSAGES.as_ref(), &run.stderr.into_bytes().into())?;
            }
            return Ok(None);
        }
        let message = match self.source.experiment {
            Some(_) => String::from_utf8_lossy(&run.whole_stderr).into_owned(),
            None => message_of(&run)?,
        };

        let ending = format!("the compiler {}", run.facts.ending());
        let action = format!("compile {}", self.source.path.display());
        let blame_host =
            |cause: &str| Err(Error::Sandbox(format!("cannot {action}: {cause}")).into());
        match (run.facts.stopped, run.facts.exit) {
            (Some(Stop::Cpu), ..) => reject(format_args!("{ending} ({})", show_duration(time))),
            (Some(Stop::Memory), ..) => reject(format_args!(
                "{ending} ({}); does the source include an endless file, or fill a huge array?",
                show_size(memory)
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
