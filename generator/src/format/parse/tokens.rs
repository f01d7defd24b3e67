//! The tokens of a format, and its lines.

use crate::format::span::Int;

pub(super) const MOST_DECIMALS: u32 = 18;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum Token {
    Name(String),
    /// Its digits, and how many of them follow the point.
    Number(Int, u32),
    /// The digits of an integer of over 128 bits.
    Long(String),
    Text(String),
    Sign(&'static str),
}

impl Token {
    pub fn as_name(&self) -> Option<&str> {
        if let Self::Name(name) = self { Some(name) } else { None }
    }

    /// Whether it is this sign or word.
    pub fn is(&self, wanted: &str) -> bool {
        matches!(self, Self::Sign(sign) if *sign == wanted) || self.as_name() == Some(wanted)
    }

    /// 1 if it is one of the `openings`, and -1 if it closes one.
    pub fn nesting(&self, openings: &[&str]) -> i32 {
        let pairs = [("(", ")"), ("{", "}"), ("[", "]")].into_iter();
        let pairs = pairs.filter(|(opening, _)| openings.contains(opening));
        pairs.map(|pair| i32::from(self.is(pair.0)) - i32::from(self.is(pair.1))).sum()
    }
}

/// The tokens before and after the first that is this sign or word.
pub(super) fn split_once<'a>(tokens: &'a [Token], at: &str) -> Option<[&'a [Token]; 2]> {
    let place = tokens.iter().position(|token| token.is(at))?;
    Some([&tokens[..place], &tokens[place + 1..]])
}

/// Each line, with the deeper ones that follow it.
pub(super) fn nested(mut lines: &[Line]) -> impl Iterator<Item = (&Line, &[Line])> {
    std::iter::from_fn(move || {
        let line = lines.split_off_first()?;
        let deeper = lines.iter().take_while(|next| next.indent > line.indent).count();
        Some((line, lines.split_off(..deeper)?))
    })
}

#[derive(Debug)]
pub(super) struct Line {
    pub number: usize,
    pub indent: usize,
    /// Without its comment.
    pub text: String,
    pub tokens: Vec<Token>,
}
