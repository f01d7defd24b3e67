//! The regular expressions of the language table.

use std::cell::Cell;
use std::sync::OnceLock;

use regex_lite::Regex;
use serde::{Deserialize, Serialize};

thread_local!(static IS_CHECKING: Cell<bool> = const { Cell::new(false) });

/// A regular expression that is compiled when first used, since a run uses few of the table's.
#[derive(Debug, Clone, Deserialize, Serialize)]
#[serde(try_from = "String", into = "String")]
pub struct Pattern {
    text: String,

    compiled: OnceLock<Result<Regex, regex_lite::Error>>,
}

impl TryFrom<String> for Pattern {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let pattern = Self { text, compiled: OnceLock::new() };
        IS_CHECKING.get().then(|| pattern.regex()).transpose()?;
        Ok(pattern)
    }
}

impl From<Pattern> for String {
    fn from(pattern: Pattern) -> Self {
        pattern.text
    }
}

impl Pattern {
    /// With `is_checking`, a bad pattern is an error of `read`, whichever key it is under.
    pub fn checking<T>(is_checking: bool, read: impl FnOnce() -> T) -> T {
        IS_CHECKING.set(is_checking);
        let table = read();
        IS_CHECKING.set(false);
        table
    }

    pub fn new(text: &str) -> Self {
        Self { text: text.to_owned(), compiled: OnceLock::new() }
    }

    pub fn regex(&self) -> Result<&Regex, String> {
        let compiled = self.compiled.get_or_init(|| Regex::new(&self.text)).as_ref();
        compiled.map_err(|cause| format!("bad pattern '{}': {cause}", self.text))
    }

    pub fn is_match(&self, text: &str) -> bool {
        self.regex().is_ok_and(|regex| regex.is_match(text))
    }

    pub fn captures<'t>(&self, text: &'t str) -> impl Iterator<Item = regex_lite::Captures<'t>> {
        self.regex().into_iter().flat_map(move |regex| regex.captures_iter(text))
    }

    /// `template`, with `$1` and so on filled from the first match.
    pub fn expand(&self, text: &str, template: &str) -> Option<String> {
        let mut expanded = String::new();
        self.captures(text).next()?.expand(template, &mut expanded);
        Some(expanded)
    }
}
