//! One small change to a source. It need not compile.

use std::ops::Range;

/// How many characters are shown on each side of a change.
const CONTEXT: usize = 24;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum EditKind {
    NarrowerType,
    SmallerArray,
    Comparison,
    OffByOne,
    DroppedStatement,
    StartingValue,
}

impl EditKind {
    pub fn meaning(self) -> &'static str {
        match self {
            Self::NarrowerType => "a narrower type",
            Self::SmallerArray => "a smaller array",
            Self::Comparison => "a changed comparison",
            Self::OffByOne => "an off-by-one",
            Self::DroppedStatement => "a dropped statement",
            Self::StartingValue => "a wrong starting value",
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Edit {
    pub kind: EditKind,
    /// Bytes of the source, and what takes their place. They are in order, and there is at least one.
    pub(super) changes: Vec<(Range<usize>, String)>,
}

impl Edit {
    pub fn apply(&self, source: &str) -> String {
        let mut edited = source.to_owned();
        for (place, new) in self.changes.iter().rev() {
            edited.replace_range(place.clone(), new);
        }
        edited
    }

    /// The number of the first line that changes, from 1.
    pub fn line(&self, source: &str) -> u32 {
        source[..self.changes[0].0.start].matches('\n').count() as u32 + 1
    }

    /// The first change within a few words of its line, before and after.
    pub fn describe(&self, source: &str) -> String {
        let (place, new) = &self.changes[0];
        let old = &source[place.clone()];
        if self.kind == EditKind::DroppedStatement {
            return format!("`{}` is dropped", one_line(old));
        }
        let before = source[..place.start].rsplit([';', '{', ',', '\n']).next().unwrap_or_default();
        let after =
            source[place.end..].split([';', '{', ',', '#', '\n']).next().unwrap_or_default();
        let skipped = before.chars().count().saturating_sub(CONTEXT);
        let before: String = before.chars().skip(skipped).collect();
        let within = |middle: &str| one_line(&format!("{before}{middle}{after:.CONTEXT$}"));
        let others = if self.changes.len() > 1 { ", and so on throughout" } else { "" };
        format!("`{}` becomes `{}`{others}", within(old), within(new))
    }
}

fn one_line(code: &str) -> String {
    code.split_whitespace().collect::<Vec<_>>().join(" ")
}
