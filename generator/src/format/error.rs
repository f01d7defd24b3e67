//! What is wrong with a format, or with an input.

use std::fmt;

/// Why a text is not a usable format.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub struct FormatError {
    line: Option<usize>,
    cause: String,
    example: Option<String>,
    pub(crate) lack: Option<Lack>,
}

/// The bound that would mend a format. A word's bounds are those of `len(name)`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Lack {
    Lower(String),
    Upper(String),
    /// A table may hold too many values.
    Size,
}

impl FormatError {
    /// Line 0 stands for a rule that is not in the file.
    pub(crate) fn new(line: usize, cause: impl fmt::Display) -> Self {
        let line = Some(line).filter(|&line| line > 0);
        Self { line, cause: cause.to_string(), example: None, lack: None }
    }

    pub(crate) fn lacking(self, lack: Lack) -> Self {
        Self { lack: Some(lack), ..self }
    }

    pub(crate) fn example(self, example: impl fmt::Display) -> Self {
        Self { example: Some(example.to_string()), ..self }
    }

    /// Counted from 1. `None` when the fault is in an added rule, or in the file as a whole.
    pub fn line(&self) -> Option<usize> {
        self.line
    }
}

impl fmt::Display for FormatError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        if let Some(line) = self.line {
            write!(out, "line {line}: ")?;
        }
        out.write_str(&self.cause)?;
        self.example.iter().try_for_each(|example| write!(out, "; for example: {example}"))
    }
}

/// The first place at which an input departs from its format.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("line {line}, column {column}: {cause}")]
#[non_exhaustive]
pub struct Violation {
    /// Counted from 1.
    pub line: usize,
    /// In characters, counted from 1.
    pub column: usize,
    /// What stands there, and the rule that it breaks.
    pub cause: String,
}

impl Violation {
    pub(crate) fn at(text: &[u8], offset: usize, cause: String) -> Self {
        let before = &text[..offset];
        let line_start = before.iter().rposition(|&byte| byte == b'\n').map_or(0, |at| at + 1);
        let starts_a_character = |byte: &&u8| **byte & 0xC0 != 0x80;
        Self {
            line: 1 + before.iter().filter(|&&byte| byte == b'\n').count(),
            column: 1 + before[line_start..].iter().filter(starts_a_character).count(),
            cause,
        }
    }
}

/// A sorted alphabet as a rule would quote it.
pub(crate) fn spell_alphabet(alphabet: &[char]) -> String {
    let is_next = |a: &char, b: &char| {
        a.is_alphanumeric() && b.is_alphanumeric() && *a as u32 + 1 == *b as u32
    };
    let others: Vec<_> = alphabet.iter().copied().filter(|&letter| letter != '-').collect();
    let mut text = String::from(if others.len() < alphabet.len() { "-" } else { "" });
    for run in others.chunk_by(is_next) {
        match run {
            [first, _, _, .., last] => text.extend([*first, '-', *last]),
            _ => text.extend(run),
        }
    }
    if text.contains('"') { format!("'{text}'") } else { format!("\"{text}\"") }
}
