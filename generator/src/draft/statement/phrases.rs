//! The tables of phrases, one for each language. `english.txt` says how a table is written.

use std::collections::HashMap;
use std::sync::{LazyLock, OnceLock};

use regex_lite::{Captures, Regex};

/// A regular expression that is compiled when it is first used.
macro_rules! regex {
    ($pattern:expr) => {{
        static COMPILED: std::sync::LazyLock<regex_lite::Regex> =
            std::sync::LazyLock::new(|| regex_lite::Regex::new($pattern).expect("a valid pattern"));
        &*COMPILED
    }};
}
pub(super) use regex;

const TABLES: [&str; 2] = [include_str!("english.txt"), include_str!("korean.txt")];

pub(super) struct Phrase {
    role: &'static str,
    /// A text that has none of these cannot match, so most patterns are never compiled.
    keys: Vec<&'static str>,
    pattern: String,
    compiled: OnceLock<Regex>,
    pub meaning: &'static str,
}

static PHRASES: LazyLock<Vec<Phrase>> = LazyLock::new(|| {
    let (mut phrases, mut short) = (Vec::new(), HashMap::<String, String>::new());
    let (mut role, mut keys) = ("", Vec::new());
    let lines = TABLES.iter().flat_map(|table| table.lines());
    for line in lines.filter(|it| !it.is_empty() && !it.starts_with('#')) {
        if let Some(heading) = line.strip_prefix('[') {
            let (name, words) = heading.split_once(']').unwrap_or_default();
            (role, keys) = (name, words.split_whitespace().collect());
            continue;
        }
        let (pattern, meaning) = line.trim().split_once(" =>").unwrap_or((line.trim(), ""));
        let expanded = |text: &str| {
            let full =
                |found: &Captures| short.get(&found[0]).cloned().unwrap_or(found[0].to_owned());
            regex!(r"\{[A-Z가-힣]+\}").replace_all(text.trim(), full).into_owned()
        };
        if role == "short" {
            short.insert(pattern.trim().to_owned(), format!("(?:{})", expanded(meaning)));
        } else {
            let (pattern, meaning, keys) = (expanded(pattern), meaning.trim(), keys.clone());
            phrases.push(Phrase { role, keys, pattern, compiled: OnceLock::new(), meaning });
        }
    }
    phrases
});

impl Phrase {
    /// `None` if it cannot match `text`.
    pub fn regex_for(&self, text: &str) -> Option<&Regex> {
        let may_match = self.keys.is_empty() || self.keys.iter().any(|key| text.contains(key));
        may_match.then(|| {
            self.compiled.get_or_init(|| Regex::new(&self.pattern).expect("a valid phrase"))
        })
    }
}

/// In the order of the tables.
pub(super) fn phrases(role: &str) -> impl Iterator<Item = &'static Phrase> {
    PHRASES.iter().filter(move |phrase| phrase.role == role)
}

/// Each match of each phrase of `role`.
pub(super) fn matches<'t>(
    role: &str,
    text: &'t str,
) -> impl Iterator<Item = (&'static Phrase, Captures<'t>)> {
    let tried = phrases(role).filter_map(move |phrase| Some((phrase, phrase.regex_for(text)?)));
    tried.flat_map(move |(phrase, regex)| regex.captures_iter(text).map(move |it| (phrase, it)))
}

pub(super) fn has(role: &str, text: &str) -> bool {
    phrases(role).any(|phrase| phrase.regex_for(text).is_some_and(|it| it.is_match(text)))
}

/// With each phrase of `role` replaced by its meaning.
pub(super) fn rewritten(role: &str, text: &str) -> String {
    phrases(role).fold(text.to_owned(), |text, phrase| match phrase.regex_for(&text) {
        Some(regex) => regex.replace_all(&text, phrase.meaning).into_owned(),
        None => text,
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_phrase_is_a_regular_expression() {
        for phrase in super::PHRASES.iter() {
            // A pattern that starts with a bracket would be taken for a heading.
            assert!(phrase.role.chars().all(|c| c.is_ascii_lowercase() || c == ' '));
            assert!(regex_lite::Regex::new(&phrase.pattern).is_ok(), "{}", phrase.pattern);
        }
    }
}
