//! The rules under which it matters how tokens are laid out on lines.

use std::hash::{DefaultHasher, Hasher};
use std::io;

use memchr::{memchr_iter, memrchr};

use super::pieces::{LONGEST_PIECE, Pieces};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum LineRule {
    /// DMOJ's: tokens are on the same lines, and empty lines do not count.
    Breaks,
    /// CMS's: tokens are on the same lines, and only the last empty lines do not count.
    Numbers,
    /// That of `--lines` and of Hydro: only trailing spaces and the last empty lines do not count.
    Layout,
    /// Hydro's strict one: only returns and the last line feed do not count.
    Whole,
}

impl LineRule {
    /// Among a case's comparison flags. No ICPC judge knows these.
    pub fn flag(self) -> &'static str {
        match self {
            Self::Breaks => "line_sensitive",
            Self::Numbers => "line_number_sensitive",
            Self::Layout => "line_layout_sensitive",
            Self::Whole => "whole_line_sensitive",
        }
    }

    pub fn named(flag: &str) -> Option<Self> {
        let all = [Self::Breaks, Self::Numbers, Self::Layout, Self::Whole];
        all.into_iter().find(|rule| rule.flag() == flag)
    }

    /// Passes over the spaces at hand, and returns all that counts of them: a number of line
    /// breaks, and a hash of spaces. A run may be longer than memory, so it is not kept.
    pub(super) fn skip_gap(self, text: &mut Pieces) -> io::Result<(usize, u64)> {
        let is_at_start = text.offset() == 0;
        let (mut breaks, mut kept, mut ends_line) = (0, DefaultHasher::new(), is_at_start);
        loop {
            let spaces = text.take(true)?;
            breaks += memchr_iter(b'\n', spaces).count();
            match self {
                Self::Breaks => breaks += memchr_iter(b'\r', spaces).count(),
                Self::Numbers => {}
                Self::Layout => {
                    let line_start = memrchr(b'\n', spaces).map(|at| at + 1);
                    if line_start.is_some() {
                        kept = DefaultHasher::new();
                    }
                    kept.write(&spaces[line_start.unwrap_or(0)..]);
                }
                Self::Whole => spaces.split(|&byte| byte == b'\r').for_each(|it| kept.write(it)),
            }
            ends_line = spaces.last().map_or(ends_line, |&byte| byte == b'\n');
            if spaces.len() < LONGEST_PIECE {
                break;
            }
        }
        let is_at_end = text.is_at_end()?;
        Ok(match self {
            Self::Breaks => (usize::from(breaks > 0 && !is_at_start && !is_at_end), 0),
            Self::Whole => {
                kept.write(if is_at_end && !ends_line { b"\n" } else { b"" });
                (0, kept.finish())
            }
            _ if is_at_end => (0, 0),
            _ => (breaks, kept.finish()),
        })
    }
}
