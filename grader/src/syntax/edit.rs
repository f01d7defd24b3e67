//! One small change to a source. It need not compile.

use std::ops::Range;

use crate::model::{FaultKind, ShownEdit};

/// How many characters are shown on each side of a change, and of the change itself.
const CONTEXT: usize = 24;
const LONGEST_SHOWN: usize = 70;

/// Each is a mistake that people make, and so also the mending of the opposite one.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum EditKind {
    NarrowerType,
    WiderType,
    SmallerArray,
    LargerArray,
    Comparison,
    Logic,
    OffByOne,
    Operator,
    Constant,
    StartingValue,
    Text,
    Variable,
    Function,
    DroppedOperand,
    DroppedStatement,
    DroppedOutput,
    Jump,
    MovedOut,
    MovedIn,
    Swapped,
}

impl EditKind {
    pub fn meaning(self) -> &'static str {
        match self {
            Self::NarrowerType => "a narrower type",
            Self::WiderType => "a wider type",
            Self::SmallerArray => "a smaller array",
            Self::LargerArray => "a larger array",
            Self::Comparison => "a changed comparison",
            Self::Logic => "a changed condition",
            Self::OffByOne => "an off-by-one",
            Self::Operator => "another operator",
            Self::Constant => "another constant",
            Self::StartingValue => "a wrong starting value",
            Self::Text => "another text",
            Self::Variable => "another variable",
            Self::Function => "another function",
            Self::DroppedOperand => "a dropped operand",
            Self::DroppedStatement | Self::DroppedOutput => "a dropped statement",
            Self::Jump => "another way out",
            Self::MovedOut | Self::MovedIn | Self::Swapped => "a moved statement",
        }
    }

    /// What was wrong with a program that this kind of edit mends.
    pub fn fault(self) -> FaultKind {
        match self {
            Self::Comparison | Self::Logic => FaultKind::WrongCondition,
            Self::DroppedStatement | Self::DroppedOutput | Self::Jump => FaultKind::WrongStatement,
            Self::MovedOut | Self::MovedIn | Self::Swapped => FaultKind::WrongStatement,
            _ => FaultKind::WrongValue,
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Edit {
    pub kind: EditKind,
    /// Lower for the edits that more often mend real programs.
    pub rarity: u8,
    /// The line that it is about, from 1.
    pub line: u32,
    /// The code that it is about.
    pub(super) subject: Range<usize>,
    /// All the code whose meaning it changes.
    pub reach: Range<usize>,
    /// Bytes of the source, and what takes their place. They are in order, and there is at least one.
    pub(super) changes: Vec<(Range<usize>, String)>,
}

impl Edit {
    pub fn apply(&self, source: &str) -> String {
        self.apply_within(source, 0..source.len())
    }

    /// `part` must hold all its changes.
    pub(super) fn apply_within(&self, source: &str, part: Range<usize>) -> String {
        let mut edited = source[part.clone()].to_owned();
        for (place, new) in self.changes.iter().rev() {
            edited.replace_range(place.start - part.start..place.end - part.start, new);
        }
        edited
    }

    /// Whether the two change the same code, or bring in the same.
    pub fn resembles(&self, other: &Self) -> bool {
        self.subject == other.subject
            || (self.kind, &self.changes[0].1) == (other.kind, &other.changes[0].1)
    }

    pub fn shown(&self, source: &str) -> ShownEdit {
        let (place, new) = &self.changes[0];
        let is_dropped = matches!(self.kind, EditKind::DroppedStatement | EditKind::DroppedOutput);
        ShownEdit {
            from: source[place.clone()].into(),
            to: if is_dropped { "" } else { new }.into(),
        }
    }

    /// A phrase such as "with `<=` in place of `<`".
    pub fn as_condition(&self, source: &str) -> String {
        let subject = one_line(&source[self.subject.clone()]);
        let others = if self.changes.len() > 1 { " throughout" } else { "" };
        match self.kind {
            EditKind::DroppedStatement | EditKind::DroppedOutput => format!("without `{subject}`"),
            EditKind::MovedOut => format!("with `{subject}` after its block and not in it"),
            EditKind::MovedIn => format!("with `{subject}` in the block above it"),
            EditKind::Swapped => format!("with `{subject}` one statement later"),
            _ => {
                let ShownEdit { from, to } = self.shown(source);
                format!("with `{}` in place of `{}`{others}", one_line(&to), one_line(&from))
            }
        }
    }

    /// The first change within a few words of its line, before and after.
    pub fn describe(&self, source: &str) -> String {
        if self.kind.fault() == FaultKind::WrongStatement {
            return self.as_condition(source);
        }
        let (place, new) = &self.changes[0];
        let before = source[..place.start].rsplit([';', '{', ',', '\n']).next().unwrap_or_default();
        let after =
            source[place.end..].split([';', '{', ',', '#', '\n']).next().unwrap_or_default();
        let skipped = before.chars().count().saturating_sub(CONTEXT);
        let before: String = before.chars().skip(skipped).collect();
        let within = |middle: &str| one_line(&format!("{before}{middle}{after:.CONTEXT$}"));
        let others = if self.changes.len() > 1 { ", and so on throughout" } else { "" };
        format!("`{}` becomes `{}`{others}", within(&source[place.clone()]), within(new))
    }
}

fn one_line(code: &str) -> String {
    let line = code.lines().map(str::trim).collect::<Vec<_>>().join(" ");
    let cut = if line.chars().count() > LONGEST_SHOWN { "…" } else { "" };
    format!("{:.LONGEST_SHOWN$}{cut}", line.trim())
}
