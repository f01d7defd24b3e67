//! How a file that is not on disk is made.

use std::sync::{Arc, OnceLock};

use sha2::{Digest, Sha512};
use verdikt_generator::{Format, PlannedCase};

use super::builtin;
use super::program_files::source_digest;
use crate::compile::Source;
use crate::error::{Error, Result};
use crate::model::stored_key::KeyText;
use crate::system::Blob;

/// What `{name}` becomes: a generator may write `testcase.in` and `testcase.ans` itself.
const CASE_FILE_STEM: &str = "testcase";

#[derive(Debug, Clone)]
pub enum Recipe {
    Given(Blob),
    /// A generator for an input; a solution, which reads the input, for an answer.
    Run(Invocation),
    /// An error only when the file is needed, since many packages come with their data ready.
    Broken(Error),
}

#[derive(Debug, Clone)]
pub struct Invocation {
    /// As the package spells it.
    pub command: String,
    pub runnable: Runnable,
    /// May hold `{seed}` and `{name}`.
    pub(super) args: Vec<String>,
    /// What the seed is derived from.
    pub(super) seed_text: String,
    /// Samples are printed in the statement, so `--seed` leaves them alone.
    pub(super) is_sample: bool,
    pub(super) exam: Option<u64>,
    /// The file that holds the result, for a generator that writes many.
    pub output_file: Option<String>,
}

#[derive(Debug, Clone)]
pub enum Runnable {
    BuiltinGenerator,
    /// The built-in generator, drawing on a format. A fault in that is an error only when it runs.
    FormatGenerator(Result<Format>),
    BuiltinSolver(builtin::Problem),
    Program(Arc<Script>),
}

/// A program of the package's, shared by all the cases that it makes.
#[derive(Debug)]
pub struct Script {
    pub source: Source,
    digest: OnceLock<Result<blake3::Hash>>,
}

impl Script {
    /// Of the sources alone, so that data stays up to date on a machine with other compilers.
    pub fn digest(&self) -> Result<blake3::Hash> {
        self.digest.get_or_init(|| source_digest(&self.source)).clone()
    }
}

impl Runnable {
    pub fn program(source: Source) -> Self {
        Self::Program(Arc::new(Script { source, digest: OnceLock::new() }))
    }
}

impl Invocation {
    pub fn new(command: &str, runnable: Runnable, args: Vec<String>) -> Self {
        let (command, seed_text) = (command.to_owned(), command.to_owned());
        Self { command, runnable, args, seed_text, is_sample: false, exam: None, output_file: None }
    }

    /// Splits a command as a shell would. `None` if it is empty or leaves a quote open.
    pub fn words(command: &str) -> Option<Vec<String>> {
        // A `#` starts a comment in a shell, but is an ordinary argument of a grid generator.
        let words = shlex::split(&command.replace('#', "\0")).filter(|words| !words.is_empty())?;
        Some(words.iter().map(|word| word.replace('\0', "#")).collect())
    }

    /// With the seed as a last argument, if it has no place for one yet.
    pub fn seeded(&self) -> Self {
        let mut seeded = self.clone();
        if !self.uses_seed() {
            let is_builtin = self.source().is_none();
            let mark = if is_builtin { "--seed={seed}" } else { "{seed}" };
            seeded.args.push(mark.into());
            seeded.command += &format!(" {mark}");
        }
        seeded
    }

    /// The command's first word.
    pub fn program(&self) -> String {
        Self::words(&self.command).and_then(|words| words.into_iter().next()).unwrap_or_default()
    }

    /// As they are written, with `{seed}` and `{name}`.
    pub fn arguments(&self) -> &[String] {
        &self.args
    }

    /// The same program with other arguments.
    pub fn with_arguments(&self, args: Vec<String>) -> Self {
        let quoted = |word: &String| match shlex::try_quote(word) {
            Ok(quoted) if seed_mark(word).is_none() => quoted.into_owned(),
            _ => word.clone(),
        };
        let words: Vec<_> = [self.program()].iter().chain(&args).map(quoted).collect();
        Self::new(&words.join(" "), self.runnable.clone(), args)
    }

    pub fn is_of_format(&self) -> bool {
        matches!(self.runnable, Runnable::FormatGenerator(_))
    }

    pub fn uses_seed(&self) -> bool {
        self.args.iter().any(|arg| seed_mark(arg).is_some())
    }

    /// The file that a generator may write instead of printing, for `extension` `in` or `ans`.
    pub fn case_file(extension: &str) -> String {
        format!("{CASE_FILE_STEM}.{extension}")
    }

    /// The same number that BAPCtools gives this command, so that both tools make the same data.
    pub fn seed(&self) -> u64 {
        let exam = self.exam.filter(|_| !self.is_sample).map(|exam| format!("{exam}/"));
        let hash = Sha512::digest(exam.unwrap_or_default() + &self.seed_text);
        hash.iter().fold(0, |seed, &byte| seed << 8 | u64::from(byte)) % (1 << 31)
    }

    pub fn args(&self) -> Vec<String> {
        let mut args = self.args_with(if self.uses_seed() { self.seed() } else { 0 });
        // A default set is written with plain seeds, and an exam still gets other data from it.
        if self.is_of_format()
            && !self.uses_seed()
            && self.exam.is_some()
            && !self.is_sample
            && let Some(flag) = args.iter().position(|arg| arg == "--seed")
            && let Some(seed) = args.get(flag + 1).and_then(|seed| seed.parse().ok())
        {
            args[flag + 1] = PlannedCase::reseeded(seed, self.seed()).to_string();
        }
        args
    }

    pub fn args_with(&self, seed: u64) -> Vec<String> {
        self.args.iter().map(|arg| filled(arg, seed)).collect()
    }

    pub fn command_with(&self, seed: u64) -> String {
        filled(&self.command, seed)
    }

    /// `None` for a built-in program.
    pub fn source(&self) -> Option<&Source> {
        match &self.runnable {
            Runnable::Program(script) => Some(&script.source),
            _ => None,
        }
    }

    /// Runs a built-in program in this process.
    pub fn run_builtin(&self, args: &[String], input: &Blob) -> Result<Blob> {
        let output = match &self.runnable {
            Runnable::BuiltinGenerator => builtin::generate(None, args),
            Runnable::FormatGenerator(format) => builtin::generate(Some(&format.clone()?), args),
            Runnable::BuiltinSolver(problem) => builtin::solve(*problem, input),
            Runnable::Program(_) => Err(Error::new("it is not built in")),
        };
        let failed = |cause: &str| format!("`{}` failed: {cause}", self.command);
        output.map(Blob::from).map_err(|error| error.reworded(failed))
    }

    /// Changes whenever the result might. `context` is whatever else the program is given.
    pub fn key(&self, context: &str) -> Result<String> {
        let runnable = match &self.runnable {
            Runnable::Program(script) => script.digest()?.to_string(),
            Runnable::BuiltinGenerator => "BuiltinGenerator".into(),
            Runnable::FormatGenerator(format) => {
                format!("FormatGenerator({})", format.clone()?.meaning())
            }
            Runnable::BuiltinSolver(problem) => {
                let (initial, rest) = problem.name().split_at(1);
                format!("BuiltinSolver({}{rest})", initial.to_uppercase())
            }
        };
        Ok((runnable, self.args(), &self.output_file, context).key_digest().to_string())
    }
}

fn filled(text: &str, seed: u64) -> String {
    let mut text = text.replace("{name}", CASE_FILE_STEM);
    while let Some(mark) = seed_mark(&text) {
        text.replace_range(mark, &seed.to_string());
    }
    text
}

/// The place of the first `{seed}` or `{seed:N}`.
fn seed_mark(arg: &str) -> Option<std::ops::Range<usize>> {
    arg.match_indices("{seed").find_map(|(start, opening)| {
        let rest = &arg[start + opening.len()..];
        let digits = |it: &str| it.trim_start_matches(|c: char| c.is_ascii_digit()).len();
        let after = &rest[rest.len() - rest.strip_prefix(':').map_or(rest.len(), digits)..];
        after.starts_with('}').then(|| start..arg.len() - after.len() + 1)
    })
}
