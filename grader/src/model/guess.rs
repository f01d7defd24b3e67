//! A choice that verdikt made for the user, and that can change a verdict.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};

use super::some_of;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Guess {
    /// What was guessed, such as `code_page`.
    pub about: String,
    pub value: String,
    /// A sentence that names the file and the evidence.
    pub detail: String,
    /// The flag that overrides it.
    pub flag: String,
}

impl Guess {
    pub fn new(about: &str, value: impl ToString, detail: String, flag: &str) -> Self {
        Self { about: about.into(), value: value.to_string(), detail, flag: flag.into() }
    }
}

impl fmt::Display for Guess {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}; {} overrides that", self.detail, self.flag)
    }
}

/// The guesses about many submissions. A whole class may share one, so each kind gets one note.
#[derive(Default)]
pub struct GuessTally(BTreeMap<[String; 3], (String, Vec<String>)>);

impl GuessTally {
    pub fn add(&mut self, name: &str, guesses: &[Guess]) {
        for Guess { about, value, detail, flag } in guesses {
            let kind = [about.replace('_', " "), value.clone(), flag.clone()];
            let (_, names) = self.0.entry(kind).or_insert_with(|| (detail.clone(), Vec::new()));
            if names.last().is_none_or(|last| last != name) {
                names.push(name.into());
            }
        }
    }

    pub fn notes(self) -> impl Iterator<Item = String> {
        self.0.into_iter().map(|([about, value, flag], (detail, names))| match &names[..] {
            [name] => format!("{name}: {detail}; {flag} overrides that"),
            _ => format!(
                "the {about} is taken to be {value} for {}; {flag} overrides that",
                some_of(&names)
            ),
        })
    }
}
