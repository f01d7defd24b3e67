//! The regular expressions of the language table.

use std::sync::OnceLock;

use regex_lite::Regex;
use serde::{Deserialize, Serialize};

/// A regular expression that is compiled when first used, since a run uses few of the table's.
#[derive(Debug, Clone, Deserialize, Serialize)]
#[serde(transparent)]
pub struct Pattern {
    text: String,
    #[serde(skip)]
    compiled: OnceLock<Result<Regex, regex_lite::Error>>,
}

impl Pattern {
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
