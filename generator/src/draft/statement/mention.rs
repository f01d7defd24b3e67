//! A name as a statement writes it: `N`, `A_i`, `c_{i,j}`, `a[i]`.

use regex_lite::{Captures, Regex};

use super::phrases::regex;
use crate::draft::layout::{Field, Kind, plus};

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Mention {
    pub letters: String,
    pub indices: Vec<String>,
}

/// It also matches a LaTeX command, which is no name.
pub(super) fn pattern() -> &'static Regex {
    regex!(r"(\\?[A-Za-z]+'?)(?:_(\{(?:[^{}]|\{[^{}]*\})*\}|\d+|[A-Za-z])|((?:\[[^\[\]]*\])+))?")
}

pub(super) fn is_index(text: &str) -> bool {
    matches!(text.trim_end_matches('\''), "i" | "j" | "k")
}

/// The parts of `text` between the commas that are outside all brackets.
pub(super) fn members(text: &str) -> Vec<&str> {
    let mut depth = 0;
    let is_gap = |letter| {
        depth += i32::from("([{".contains(letter)) - i32::from(")]}".contains(letter));
        letter == ',' && depth <= 0
    };
    text.split(is_gap).map(str::trim).filter(|it| !it.is_empty()).collect()
}

impl Mention {
    pub fn new(found: &Captures) -> Self {
        let script = found.get(2).or(found.get(3)).map_or("", |it| it.as_str()).replace("][", ",");
        let script =
            if script.starts_with(['{', '[']) { &script[1..script.len() - 1] } else { &script };
        let script = regex!("^i([a-z0-9])$").replace(script, "i,$1");
        let indices = members(&script).iter().map(|it| it.replace(' ', "")).collect();
        Self { letters: found[1].to_owned(), indices }
    }

    pub fn all(text: &str) -> impl Iterator<Item = Self> {
        pattern().captures_iter(text).map(|found| Self::new(&found))
    }

    pub fn plain(letters: &str) -> Self {
        Self { letters: letters.into(), indices: Vec::new() }
    }

    /// `None` unless all of `text` is one name.
    pub fn whole(text: &str) -> Option<Self> {
        let found = pattern().captures(text)?;
        (found[0].len() == text.len() && !text.starts_with('\\')).then(|| Self::new(&found))
    }

    /// The field that it brings in. Subscripts that `is_own` picks become part of the name, as in `x1`.
    pub fn field(&self, is_own: impl Fn(&str) -> bool) -> Field {
        let own: Vec<_> = self.indices.iter().map(String::as_str).filter(|it| is_own(it)).collect();
        let mut name = self.letters.replace('\'', "p") + &own.concat();
        name.retain(|c| c.is_ascii_alphanumeric());
        if ["i", "is", "where", "repeat", "if", "or", "min", "max", "sum", "len", "count"]
            .contains(&name.as_str())
        {
            name.push('0');
        }
        Field { written: Some((self.letters.clone(), own.join(","))), ..Field::value(&name) }
    }

    /// The array that runs from it to `last`.
    pub fn array_to(&self, last: &Self) -> Option<Field> {
        let pairs = self.indices.iter().zip(&last.indices);
        let (first, end) =
            pairs.rev().find(|(a, b)| a != b).filter(|_| self.letters == last.letters)?;
        let first: i64 = first.parse::<i16>().ok()?.into();
        let length = plus(&as_length(end), 1 - first);
        Some(Field { kind: Kind::Array { first, length }, ..self.field(|_| false) })
    }
}

/// In a length, `K_i` is the `K` of the same row.
pub(super) fn as_length(term: &str) -> String {
    let named = |found: &Captures| match &found[0] {
        name if name == "i" || name.starts_with('\\') => name.to_owned(),
        _ => Mention::new(found).field(|it| !is_index(it)).name.to_string(),
    };
    plus(&pattern().replace_all(term, named), 0)
}
