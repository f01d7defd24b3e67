//! What a statement, or a student's tool, says about a problem.

use std::path::Path;
use std::time::Duration;

use super::case::TestCase;
use crate::model::Guess;

#[derive(Default)]
pub struct Description {
    pub title: Option<String>,
    /// Its language, and its text as Markdown.
    pub statement: Option<(&'static str, String)>,
    pub samples: Vec<Sample>,
    /// Where the end of a sample had to be guessed.
    pub sample_guesses: Vec<String>,
    /// Why the samples cannot be trusted.
    pub fault: Option<String>,
    pub other_cases: Vec<TestCase>,
    pub time: Option<Duration>,
    pub memory: Option<u64>,
    pub io_files: (Option<String>, Option<String>),
    /// The comparison's flags, where a tool states them.
    pub comparison: Option<Vec<String>>,
    /// A flag of the comparison and its value, as read from a sentence.
    pub tolerance: Option<(&'static str, f64)>,
    pub ignores_case: bool,
    pub need: Option<Need>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Sample {
    pub input: String,
    pub answer: String,
}

/// A program without which the problem cannot be judged.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Need {
    /// With the words that show it.
    Checker(String),
    Interactor,
}

impl Sample {
    pub fn new(input: &str, answer: &str) -> Self {
        let tidy = |text: &str| match text.replace("\r\n", "\n").replace('\u{A0}', " ") {
            text if text.trim().is_empty() => String::new(),
            text => text.trim_end_matches('\n').to_owned() + "\n",
        };
        Self { input: tidy(input), answer: tidy(answer) }
    }
}

impl Description {
    /// With what only `other` says of the same problem.
    pub fn or(mut self, mut other: Self) -> Self {
        if self.samples.is_empty() && (self.fault.is_none() || !other.samples.is_empty()) {
            (self.samples, self.sample_guesses, self.fault) =
                (other.samples, other.sample_guesses, other.fault);
        }
        self.other_cases.append(&mut other.other_cases);
        Self {
            title: self.title.or(other.title),
            statement: self.statement.or(other.statement),
            time: self.time.or(other.time),
            memory: self.memory.or(other.memory),
            io_files: (self.io_files.0.or(other.io_files.0), self.io_files.1.or(other.io_files.1)),
            comparison: self.comparison.or(other.comparison),
            tolerance: self.tolerance.or(other.tolerance),
            ignores_case: self.ignores_case || other.ignores_case,
            need: self.need.or(other.need),
            ..self
        }
    }

    pub fn checker_args(&self) -> Vec<String> {
        let mut args = Vec::from_iter((!self.ignores_case).then(|| "case_sensitive".to_owned()));
        if let Some((flag, most)) = self.tolerance {
            args.extend([flag.into(), format!("{most:e}")]);
        }
        args.extend(self.comparison.iter().flatten().cloned());
        args
    }

    /// What was read from the prose of `file`.
    pub fn guesses(&self, file: &Path) -> Vec<Guess> {
        let mut guesses = Vec::new();
        let mut add = |about, value: &str, detail: &str, flag| {
            guesses.push(Guess::new(about, value, format!("{}: {detail}", file.display()), flag));
        };
        for detail in &self.sample_guesses {
            add("sample_end", "guessed", detail, "a line of ``` before and after each sample");
        }
        if let Some((flag, most)) = self.tolerance {
            let detail = format!("numbers may be off by {most:e}, as it says");
            add(flag, &format!("{most:e}"), &detail, "--float-tolerance");
        }
        if self.ignores_case {
            let detail = "capital and small letters count as the same, as it says";
            add("letter_case", "ignored", detail, "--exact");
        }
        guesses
    }
}
